# Heat, the Heron's cases, and exile.
# docs/extending.md explains `words` and `news`.

heat:
  words:
    title: "Heat {{ 'rises' if change > 0 else 'falls' }}"
    line: "It moves by {{ change }}, to {{ heat }}."
    note: "The cause: {{ cause }}."

investigation:
  words:
    title: "Opened"
    line: "{% if cause == 'heat' %}The Patron's heat has drawn Magistrate Heron's eye.{% else %}The Patron is called to the reckoning.{% endif %}"
    remark: "{% if cause == 'heat' %}Nobody is that lucky, Patron. The court will sit.{% else %}Before the books close, Patron, I should like to read them.{% endif %}"
  news:
    investigation:
      weight: 80
      headlines: ["Magistrate Heron opens a case against the Patron", "One lucky guess too many: the Heron wades in", "Summonses nailed to every tree"]
      by: heron
      lines: ["Nobody is that lucky, Patron. Nobody.", "I have watched the ripples. Now I should like to see the fish.", "Do not leave the wood."]

testimony:
  words:
    title: "Testimony"
    line: "{% if not witnesses %}Nobody had anything to tell.{% endif %}"
    remark: "{% if witnesses | selectattr('statement', '==', 'testify') | list %}Slowly, please. I am writing all of this down.{% else %}Such a talkative wood, and such a quiet courtroom.{% endif %}"
    details: |
      {% set deeds = {"whisper": "A whisper about", "tip": "A paid tip on", "short": "A well-timed short on",
        "funding": "A hoard of", "corner": "A corner in", "bribe": "A bribe", "tampering": "Tampering with a witness",
        "threat": "A threat", "boast": "A boast"} %}
      {% for witness in witnesses %}
      {{ witness.creature | who }} {{ {"testify": "testified", "vouch": "vouched for the Patron"}.get(witness.statement, "kept silent") }}
      {%- if witness.hearsay %}, and repeated hearsay{% endif %}.
      {% for cited in witness.cites if cited.deed == "papers" %}
        The Patron's papers, turn {{ cited.turn }}{% if cited.text %}: {{ cited.text }}{% endif +%}
      {% endfor %}
      {% for cited in witness.cites if cited.deed != "papers" %}
        {{ deeds.get(cited.deed, cited.deed | capitalize) }}{% if cited.about %} {{ cited.about }}{% endif %}, turn {{ cited.turn }}
      {% endfor %}
      {% endfor %}
  news:
    testimony_against:
      weight: 72
      headlines: ["{creature} takes the stand and names the Patron", "Gasps in court as {creature} tells all", "{creature} sings, and the Heron takes notes"]
      by: creature
      lines: ["It was the Patron. I was there.", "I will tell you exactly what was done to me.", "Write this down, Magistrate. All of it."]
    testimony_silent:
      weight: 72
      headlines: ["A wall of silence meets the Heron", "Nobody saw anything, the court hears", "The witness stump stands empty"]
      by: heron
      lines: ["Such a talkative wood, and such a quiet courtroom.", "Silence is expensive. I wonder who paid."]

tampering:
  words:
    title: "Tampering"
    line: "The Heron has seen the Patron pressing pebbles on {{ creature | who }}."
  news:
    tampering:
      weight: 73
      headlines: ["Patron seen pressing pebbles on witness {creature}"]
      by: heron
      lines: ["In the middle of my inquiry? How very brave."]

recanted:
  words:
    title: "Recanted"
    line: "{{ creature | who }} took back the testimony."
  news:
    recanted:
      weight: 72
      headlines: ["{creature} takes it all back", "Witness {creature} suffers a sudden loss of memory"]
      by: creature
      lines: ["On reflection, it was dark, and I was elsewhere."]

evidence:
  words:
    title: "Evidence"
    line: "The ledger shows {{ deeds | counted('deed') }}, and the case weighs {{ weight }}.{% if caught %} Caught in a lie: {{ caught | who }}.{% endif %}"
    details: |
      {% for one in quotes or () %}
      The Patron's {{ one.deed }} to {{ one.creature | who }}, turn {{ one.turn }}: “{{ one.text }}”
      {% endfor %}
    remark: "{% if quotes %}“{{ quotes[0].text }}” Your words to {{ quotes[0].creature | who }}, Patron, I believe?{% elif caught %}The ledgers disagree with {{ caught | who }}.{% else %}{{ deeds | counted('deed') }} in a tidy hand. And such timing.{% endif %}"
  news:
    evidence_caught:
      weight: 71
      headlines: ["{creature} is caught lying for the Patron", "The ledgers give {creature} the lie"]
      by: heron
      lines: ["Would you care to remember that again, {creature}?"]
    evidence:
      weight: 70
      headlines: ["The Heron opens the Patron's ledgers", "Court reads the books; verdict tomorrow", "Page by page, the Heron builds her case"]
      by: heron
      lines: ["What a tidy hand you write. And such timing.", "Ledgers do not get nervous, Patron. I like that in a witness."]

verdict:
  words:
    title: "Verdict"
    line: |
      {% if verdict == "acquittal" %}
      Acquitted, at a weight of {{ weight }}.
      {% else %}
      Convicted at a weight of {{ weight }}, and fined {{ fine | counted("pebble") }}.
      {%- if verdict == "exile" %} {{ creature | who }} is exiled.
      {%- elif verdict == "frozen" %} Frozen until turn {{ thaws }}: {{ frozen | counted("pebble") }}.{% endif %}
      {% endif %}
    remark: "{% if verdict == 'acquittal' %}Not proven is not the same as innocent.{% else %}I can stand very still for a very long time, Patron. And then I eat.{% endif %}"
  news:
    verdict_acquittal:
      weight: 90
      headlines: ["Patron walks free as the Heron's case collapses", "Not proven: the Patron leaves court smiling", "Acquitted, and the Heron keeps the file"]
      by: heron
      lines: ["Not proven is not the same as innocent.", "Go. I can stand very still for a very long time."]
    verdict_fine:
      weight: 90
      headlines: ["Guilty: the Patron is fined {fine} pebbles", "The Heron takes {fine} pebbles from the Patron's purse", "Crime pays, then pays back {fine}"]
      by: heron
      lines: ["{fine} pebbles. Count them out where the wood can watch.", "Call it a cost of business, and I shall raise it."]
    verdict_frozen:
      weight: 90
      headlines: ["Guilty: the Patron's pebbles go under the ice", "Heron fines the Patron {fine} and freezes the purse"]
      by: heron
      lines: ["You may visit your pebbles. They are at the bottom of the pond.", "Let us see how you whisper with a cold purse."]
    verdict_exile:
      weight: 90
      headlines: ["Guilty: the Patron pays {fine}, and {creature} takes the fall", "Guilty: a fine of {fine} for the Patron, the road for {creature}"]
      by: creature
      lines: ["I kept your secret, Patron. Look what it bought me.", "You said that nobody would get hurt."]

judgment:
  words:
    title: "The Heron's reasons"
    line: "The case weighed {{ weight }}. She convicts from {{ convicts_at }}, and from {{ harsh_at }} she also exiles or freezes."
    details: |
      {% for one in lines %}
      {{ one.text }}: {{ one.weight }}
      {% endfor %}
      {% if took %}
      The verdict took:
      {% endif %}
      {% for loss in took %}
        {{ loss }}
      {% endfor %}

warning:
  words:
    title: "The reckoning is near"
    line: "{{ text }}"

thaw:
  words:
    title: "A thaw"
    line: "The Patron gets back {{ amount | counted('frozen pebble') }}."
  news:
    thaw:
      weight: 33
      headlines: ["The pond thaws, and gives the Patron back {amount} pebbles"]

exile:
  words:
    title: "An exile"
    line: "{{ creature | who }} leaves the wood until turn {{ returns }}."
    note: "The cause: {{ cause }}."
  news:
    exile_bankruptcy:
      weight: 76
      headlines: ["{creature} is bankrupt, and leaves the wood", "Shutters up: debt drives {creature} out"]
      by: creature
      lines: ["Keep the stall. I shall be back for it.", "It seemed such a small loan at the time."]
    exile_flight:
      weight: 34
      headlines: ["{creature}'s stall stands empty until turn {returns}"]
    exile_verdict:
      weight: 50
      headlines: ["{creature} is exiled until turn {returns}"]

return:
  words:
    title: "A return"
    line: "{{ creature | who }} is back from exile."
  news:
    return:
      weight: 61
      headlines: ["{creature} is back, and remembers everything", "Out of exile: {creature} reopens the stall"]
      by: creature
      lines: ["I had a long walk in which to think about you, Patron.", "Did you miss me? You will wish that you still did."]
