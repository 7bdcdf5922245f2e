# Feelings, pacts and the creatures' social acts.
# docs/extending.md explains `words` and `news`.

relationship:
  words:
    title: "A feeling changes"
    line: "{{ creature | who }}'s feeling for {{ toward | who }} moves by {{ change }}, to {{ sentiment }}."
    note: "The cause: {{ trigger | replace('_', ' ') }}."

alliance:
  words:
    title: "A pact is brokered"
    line: "The Patron brings {{ creatures | who }} to terms."
  news:
    alliance:
      weight: 48
      headlines: ["The Patron brings {first} and {second} to terms", "{first} and {second} stop undercutting, for a fee", "Peace between the stalls of {first} and {second}"]
      by: first
      lines: ["Partners, {second}. Until further notice.", "No more price wars, {second}. And no more secrets."]

cartel:
  words:
    title: "A cartel forms"
    line: "{{ creatures | who }} fix their prices."
  news:
    cartel:
      weight: 52
      headlines: ["{first} and {second} fix their prices", "A quiet handshake between {first} and {second}"]
      by: first
      lines: ["It is not a cartel. It is a friendship with a price list."]

pact_ended:
  words:
    title: "A pact ends"
    line: "{{ creatures | who }} go back to haggling."
  news:
    pact_ended:
      weight: 16
      headlines: ["{first} and {second} go back to haggling"]

betrayal:
  words:
    title: "A betrayal"
    line: "{{ creature | who }} betrays {{ victim | who }} for {{ amount | counted('pebble') }}."
  news:
    betrayal:
      weight: 64
      headlines: ["{creature} betrays {victim} for {amount} pebbles", "Knife in the dark: {creature} sells out {victim}"]
      by: creature
      lines: ["It was a good arrangement. This one is better.", "You would have done the same, given the wit."]

praise:
  words:
    title: "Praise"
    line: "{{ creature | who }} speaks well of the Patron."
  news:
    praise:
      weight: 18
      headlines: ["{creature} has a good word for the Patron", "{creature} toasts the Patron at the hollow oak"]

slander:
  words:
    title: "Slander"
    line: "{{ creature | who }} speaks ill of the Patron."
  news:
    slander:
      weight: 35
      headlines: ["{creature} blackens the Patron's name", "Hard words for the Patron at {creature}'s stall", "{creature} tells all comers what the Patron did"]
      by: creature
      lines: ["Count your pebbles after you shake that paw.", "Ask me about the Patron. Go on. Ask."]

report:
  words:
    title: "An informer"
    line: "{{ creature | who }} reports the Patron to the Heron."
  news:
    report:
      weight: 58
      headlines: ["{creature} is seen on the Heron's doorstep", "{creature} informs on the Patron"]
      by: creature
      lines: ["You should have been kinder, Patron."]

squeeze:
  words:
    title: "A squeeze"
    line: "{{ creature | who }} holds back {{ good }} to spite the Patron."
  news:
    squeeze:
      weight: 47
      headlines: ["{creature} holds back {good} to spite the Patron"]
      by: creature
      lines: ["Not one scrap of {good} until the Patron squeals."]

gossip:
  words:
    title: "Gossip"
    line: "{{ creature | who }} tells {{ listener | who }} that {{ good }} will {{ 'rise' if rising else 'fall' }}."
