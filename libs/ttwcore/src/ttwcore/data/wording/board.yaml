# Work on the board.
# docs/extending.md explains `words` and `news`.

hex_unlocked:
  words:
    title: "{{ node }} is unlocked"

hex_entered:
  words:
    title: "{{ node }} is taken up"
    line: "{{ unit | who }} took up this node."

hex_left:
  words:
    title: "{{ node }} is left"
    line: "{{ unit | who }} left with no result{% if failure %}: {{ failure }}{% else %}.{% endif %}"

hex_completed:
  words:
    title: "{{ node }} is {{ status }}"
    line: "{{ unit | who }} {{ status }} it{% if instinct %}, on instinct{% endif %}."

hex_disputed:
  words:
    title: "{{ node }} is disputed"
    line: "Disputed: {{ reason }}"

hex_stale:
  words:
    title: "{{ node }} is stale"
    line: "It must be worked again, because {{ reason }}."

board_revised:
  words:
    title: "The board is revised"
    line: "{{ stale | length | counted('node') }} went stale, with {{ added | length }} added and {{ removed | length }} removed."

mirror_asked:
  words:
    title: "The run is mirrored"

check_passed:
  words:
    title: "{{ node }} is checked"
    line: "Its check passed."

hex_paid:
  beat: 4
  words:
    title: "The board pays"
    line: "{% if kind == 'foresight' %}You see {{ amount | counted('legend') }} ahead.{% elif kind == 'discount' %}Fees fall by {{ amount }}%.{% else %}You shed {{ amount }} heat.{% endif %}"

pause_opened:
  words:
    title: "{{ node }} is paused"
    line: "{{ unit | who }} waits for the player."

pause_answered:
  words:
    title: "{{ node }} goes on"
    line: "The player chose: {{ choice | replace('_', ' ') }}."

work_started:
  words:
    title: "Work begins on {{ node }}"
    line: "{{ unit | who }} has read its context."

context_curated:
  words:
    title: "{{ node }} has its context"
    line: "Of {{ origin }}, the curator kept {{ kept | counted('passage') }} and dropped {{ dropped }}."

curation_failed:
  words:
    title: "{{ node }} lacks its context"
    line: "{{ failure }}"

decided:
  words:
    title: "{{ node }} is decided"
    line: "The player decided: {{ choice }}"
    note: "The decision: {{ choice }}"

decided_ahead:
  words:
    title: "{{ node }} is decided ahead"
    line: "Once the unit has weighed the options, the decision will be: {{ choice }}"

output_edited:
  words:
    title: "{{ node }} is edited"
    line: "The player edited the result."

access_granted:
  words:
    title: "Access is granted"
    line: "{{ unit | who }} may now read {{ key }}."

access_revoked:
  words:
    title: "Access is revoked"
    line: "{{ unit | who }} may no longer read {{ key }}."
