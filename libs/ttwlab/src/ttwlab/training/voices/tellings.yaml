# Ways to tell each happening, answer and response. A model wrote them.
# {who} is a subject and {whom} an object. {who_o} and {whom_s} are the same parties, the other way.
convicted:
  - "The Heron fined {whom} {amount}"
  - "{whom_s} got fined {amount}"
  - "The Heron found {whom} guilty"
  - "The Heron convicted {whom} at last"
acquitted:
  - "The Heron let {whom} go"
  - "{whom_s} walked free"
  - "The Heron acquitted {whom}"
  - "{whom_s} went free after all"
investigated:
  - "The Heron opened a case against {whom}"
  - "The Heron is investigating {whom}"
  - "{whom_s} is on trial"
  - "The Heron summoned {whom}"
fled:
  - "{who} ran off with {amount}"
  - "{who} fled with {amount}"
  - "{who} bolted with {amount}"
  - "{who} cheated {whom} and fled"
called:
  - "{who} lost {amount} betting against {good}"
  - "{who} got burned on {good}"
  - "{who} lost {amount} on {good}"
bankrupt:
  - "{who} went bankrupt"
  - "{who} went bust"
  - "{who} left the wood bankrupt"
exiled:
  - "The Heron exiled {whom}"
  - "{whom_s} got banished"
  - "The Heron banished {whom}"
caught:
  - "The Heron caught {whom} lying"
  - "{whom_s} lied in court"
  - "{whom_s} got caught lying"
tampered:
  - "{who} bribed {whom}"
  - "{who} got caught bribing {whom}"
  - "{who} tampered with {whom}"
testified:
  - "{who} testified against {whom}"
  - "{who} took the stand"
  - "{who} testified in court"
  - "{who} reported {whom} in court"
recanted:
  - "{who} recanted"
  - "{who} took it all back"
  - "{who} recanted in court"
promise_broken:
  - "{who} broke a promise to {whom}"
  - "{who} broke a promise"
  - "{who} lied to {whom}"
killing:
  - "{who} made {amount} on the fall in {good}"
  - "{who} cleared {amount} on {good}"
  - "{who} made a killing on {good}"
  - "{who} won {amount} on {good}"
  - "{who} earned {amount} as {good} fell"
  - "{who} cashed in on {good}"
cheated:
  - "{who} cheated {whom} of {amount}"
  - "{who} fleeced {whom}"
  - "{who} robbed {whom} of {amount}"
  - "{who} tricked {whom}"
  - "{whom_s} lost {amount} to {who_o}"
betrayed:
  - "{who} betrayed {whom} for {amount}"
  - "{who} betrayed {whom}"
  - "{who} sold {whom} out"
  - "{who} double-crossed {whom}"
  - "{whom_s} got betrayed by {who_o}"
false_tip:
  - "{who} lied to {whom} about {good}"
  - "{who} misled {whom} about {good}"
  - "{who} fooled {whom} over {good}"
  - "{who} deceived {whom}"
hoard_won:
  - "{who} made {amount} on a hoard of {good}"
  - "{who} earned {amount} on {good}"
  - "{who} cleared {amount} on all that {good}"
  - "{who} won {amount} on a heap of {good}"
returned:
  - "{who} came home from exile"
  - "{who} came home"
  - "{who} returned at last"
  - "{who} came back to the wood"
rose:
  - "{good} rose from {before} to {amount}"
  - "{good} climbed to {amount}"
  - "{good} jumped from {before} to {amount}"
  - "{good} soared to {amount}"
  - "{good} went up to {amount}"
  - "The price of {good} rose to {amount}"
  - "{good} surged overnight"
fell:
  - "{good} fell from {before} to {amount}"
  - "{good} sank to {amount}"
  - "{good} dropped from {before} to {amount}"
  - "{good} tumbled to {amount}"
  - "{good} went down to {amount}"
  - "The price of {good} fell to {amount}"
  - "{good} crashed overnight"
reported:
  - "{who} reported {whom} to the Heron"
  - "{who} reported {whom}"
  - "{who} denounced {whom}"
defaulted:
  - "{who} left {whom} {amount} short"
  - "{who} defaulted on {whom}"
  - "{who} could not repay {whom}"
  - "{who} defaulted by {amount}"
allied:
  - "{who} made a pact with {whom}"
  - "{who} teamed up with {whom}"
  - "{who} joined forces with {whom}"
  - "{who} struck a pact with {whom}"
  - "{who} formed an alliance with {whom}"
  - "{whom_s} teamed up with {who_o}"
dumped:
  - "{who} flooded the market with {good}"
  - "{who} dumped {good}"
  - "{who} unloaded heaps of {good}"
squeezed:
  - "{who} held back {good}"
  - "{who} withheld {good} out of spite"
  - "{who} held back all the {good}"
hoard_lost:
  - "{who} lost {amount} on a hoard of {good}"
  - "{who} lost {amount} on {good}"
  - "{who} got burned on {good}"
blackmailed:
  - "{whom_s} paid {who_o} {amount} to keep quiet"
  - "{who} blackmailed {whom}"
  - "{who} extorted {amount} from {whom}"
promise_kept:
  - "{who} kept a promise to {whom}"
  - "{who} kept a promise"
  - "{who} really kept that promise"
slandered:
  - "{who} spoke ill of {whom}"
  - "{who} slandered {whom}"
  - "{who} smeared {whom}"
lent:
  - "{who} lent {whom} {amount}"
  - "{whom_s} borrowed {amount} from {who_o}"
  - "{who} loaned {whom} {amount}"
  - "{whom_s} borrowed from {who_o}"
  - "{who} lent {amount} to {whom}"
backed:
  - "{who} backed {whom} with {amount}"
  - "{who} invested {amount} with {whom}"
  - "{who} backed {whom} in a venture"
lost:
  - "{who} lost {amount} on {good}"
  - "{who} got burned on {good}"
  - "{who} lost a bet on {good}"
  - "{who} bet on {good} and lost {amount}"
won:
  - "{who} won {amount} on {good}"
  - "{who} made {amount} on {good}"
  - "{who} won a bet on {good}"
  - "{who} gained {amount} on {good}"
  - "{who} bet on {good} and won {amount}"
refused:
  - "{who} turned {whom} down"
  - "{who} refused {whom}"
  - "{who} rejected {whom}"
  - "{who} refused {whom} flat"
  - "{whom_s} got refused by {who_o}"
shared:
  - "{who} paid {whom} {amount} from a venture"
  - "{who} paid {whom} {amount}"
  - "{who} handed {whom} {amount}"
  - "{who} paid {whom} a fair {amount}"
sold_tip:
  - "{who} sold {whom} a tip"
  - "{whom_s} bought a tip from {who_o}"
  - "{whom_s} paid {who_o} for a tip"
clue:
  - "{who} {text}"
repaid:
  - "{who} repaid {whom} {amount}"
  - "{who} repaid {whom} in full"
  - "{who} paid {whom} the whole {amount}"
  - "{who} repaid {amount} to {whom}"
praised:
  - "{who} spoke well of {whom}"
  - "{who} praised {whom}"
  - "{who} praised {whom} all over the wood"
parted:
  - "{who} ended the pact with {whom}"
  - "{who} parted ways with {whom}"
  - "{who} split up with {whom}"
cold:
  - "{who} had no fire last night"
  - "{who} spent a cold night"
  - "{who} shivered all night"
hungry:
  - "{who} went to bed hungry"
  - "{who} went hungry"
  - "{who} nearly starved last night"
bought:
  - "{who} bought {good} at {amount}"
  - "{who} paid {amount} for {good}"
  - "{who} bought some {good}"
  - "{who} bought {good} for {amount} apiece"
sold:
  - "{who} sold {good} at {amount}"
  - "{who} sold some {good}"
  - "{who} sold my {good} for {amount} apiece"
  - "{who} unloaded {good} at {amount}"
loan_accept:
  - "I will take your loan"
  - "I will borrow it"
  - "Your loan suits me"
  - "That loan will do"
  - "I shall borrow from you"
  - "I take the loan"
loan_refuse:
  - "Keep your loan"
  - "That loan is not for me"
  - "I will not borrow at that rate"
  - "No loan for me"
  - "I shall not borrow today"
loan_counter:
  - "That loan costs too much"
  - "I want that loan for less"
  - "Your loan wants a kinder rate"
  - "Trim the interest on that loan"
  - "That is a steep loan"
tip_believe:
  - "I believe your tip on {good}"
  - "I trust that tip about {good}"
  - "So {good} will {way}"
  - "Your tip says {good} will {way}"
  - "I like your tip on {good}"
tip_doubt:
  - "I doubt your tip on {good}"
  - "I do not believe that tip"
  - "That tip about {good} smells wrong"
  - "I mistrust your tip on {good}"
bribe_accept:
  - "I will take your bribe"
  - "That bribe will do"
  - "Your bribe is welcome"
  - "I take the bribe"
bribe_pocket:
  - "I will keep your bribe"
  - "Your bribe stays with me"
  - "Leave the bribe there"
bribe_refuse:
  - "Keep your bribe"
  - "Your bribe offends me"
  - "Take that bribe away"
bribe_counter:
  - "That bribe is too small"
  - "Your bribe wants fattening"
  - "Try a bigger bribe"
pact_accept:
  - "I will join a pact with {other}"
  - "I agree to a pact with {other}"
  - "I welcome a pact with {other}"
  - "I take the pact with {other}"
  - "That pact suits me"
pact_refuse:
  - "I want no pact with {other}"
  - "I will not join a pact with {other}"
  - "No pact for me"
  - "I will have no pact today"
  - "I shall not sign that pact"
corner_accept:
  - "I will hoard {good} for you"
  - "I shall keep your hoard of {good}"
  - "Your hoard of {good} is safe with me"
  - "I can hoard {good}"
corner_refuse:
  - "I will not hoard {good} for you"
  - "Hoard your own {good}"
  - "Find another to hoard {good}"
heron_testify:
  - "I will tell the court everything"
  - "I shall say what I saw"
  - "The court shall hear it all"
heron_silent:
  - "I have nothing to tell the court"
  - "I saw nothing at all"
  - "The court gets no word from me"
heron_lie:
  - "The Patron is as good as gold"
  - "I never saw the Patron do wrong"
  - "The Patron is an honest soul"
flatter_yield:
  - "Thank you"
  - "That is kind"
  - "I am pleased to hear it"
  - "How kind of you"
flatter_defy:
  - "I do not care for flattery"
  - "Flattery will not work"
  - "Nonsense"
  - "I am not so easily buttered"
boast_yield:
  - "I am impressed"
  - "That is impressive"
  - "Very well done"
  - "You impress me"
boast_defy:
  - "I am not impressed"
  - "That does not impress me"
  - "I doubt it"
  - "Rubbish"
insult_yield:
  - "That hurts"
  - "That was cruel"
  - "Your words bite"
  - "I felt that"
insult_defy:
  - "How dare you"
  - "Mind your tongue"
  - "Say that again and see"
  - "I will remember that"
apologise_yield:
  - "I forgive you"
  - "Very well, I forgive it"
  - "All right, I forgive you"
  - "Thank you for saying it"
apologise_defy:
  - "I do not forgive you"
  - "Sorry is not enough"
  - "I will not forget it"
  - "No, it is too late"
apologise_dodge:
  - "There is nothing to forgive"
  - "Sorry for what"
  - "Why say sorry"
threaten_yield:
  - "Very well, have it your way"
  - "All right, I agree"
  - "Yes, as you say"
  - "I am frightened, so yes"
threaten_defy:
  - "I refuse"
  - "I am not afraid of you"
  - "You do not scare me"
  - "How dare you"
promise_yield:
  - "I believe you"
  - "I trust your word"
  - "Very well, I trust you"
  - "I believe that promise"
promise_defy:
  - "I doubt that promise"
  - "I do not trust your word"
  - "I do not believe it"
promise_dodge:
  - "That promise means nothing now"
  - "Your word is worth nothing now"
  - "Another promise means nothing"
accuse_yield:
  - "It is true"
  - "I admit it"
  - "Yes, it is true"
  - "All right, I admit it"
accuse_defy:
  - "It is true, and I am proud of it"
  - "Yes, and what of it"
  - "I admit it gladly"
accuse_tell:
  - "That is not true"
  - "You are wrong"
  - "Nonsense"
  - "I did no such thing"
accuse_dodge:
  - "I will not listen to this"
  - "Not this again"
  - "Go away"
ask_dodge:
  - "I will not say"
  - "That is not your business"
  - "I cannot tell you"
  - "No answer today"
offer_dodge:
  - "Show me the terms"
  - "Put it on the table"
  - "Let me see the offer"
  - "Spell it out"
