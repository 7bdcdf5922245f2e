# The plain ticker: the story in authored words, made from public events alone.
# For each kind of news: how much it matters, headlines, and what somebody might say about it.
# `by` is a name, or the field of the event that holds one.
ending:
  weight: 100
  headlines: ["The books are closed: {title}"]
  by: heron
  lines: ["Every ledger ends, Patron. This is how yours does."]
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
investigation:
  weight: 80
  headlines: ["Magistrate Heron opens a case against the Patron", "One lucky guess too many: the Heron wades in", "Summonses nailed to every tree"]
  by: heron
  lines: ["Nobody is that lucky, Patron. Nobody.", "I have watched the ripples. Now I should like to see the fish.", "Do not leave the wood."]
margin_call:
  weight: 78
  headlines: ["Margin call: the Patron's bet against {good} blows up", "Margin call on {good}: the Patron loses {loss}", "A margin call, and the exchange seizes the Patron's {good} short"]
  by: maker
  in_absence: &remarks ["Such a stir in {good}, and its stall still shuttered. I make a note."]
  lines: ["Bet against my {good} again. Please.", "I am told that it is called a margin. I like it."]
exile_bankruptcy:
  weight: 76
  headlines: ["{creature} is bankrupt, and leaves the wood", "Shutters up: debt drives {creature} out"]
  by: creature
  lines: ["Keep the stall. I shall be back for it.", "It seemed such a small loan at the time."]
exile_verdict:
  weight: 50
  headlines: ["{creature} is exiled until turn {returns}"]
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
tampering:
  weight: 73
  headlines: ["Patron seen pressing pebbles on witness {creature}"]
  by: heron
  lines: ["In the middle of my inquiry? How very brave."]
recanted:
  weight: 72
  headlines: ["{creature} takes it all back", "Witness {creature} suffers a sudden loss of memory"]
  by: creature
  lines: ["On reflection, it was dark, and I was elsewhere."]
killing:
  weight: 66
  headlines: ["Patron clears {gain} as {good} sellers weep", "A well-timed bet against {good} pays the Patron {gain}", "Who knew? The Patron takes {gain} from the fall in {good}"]
  by: maker
  in_absence: *remarks
  lines: ["That was my living, Patron. You knew.", "My {good} fell, and you were standing underneath with a basket."]
betrayal:
  weight: 64
  headlines: ["{creature} betrays {victim} for {amount} pebbles", "Knife in the dark: {creature} sells out {victim}"]
  by: creature
  lines: ["It was a good arrangement. This one is better.", "You would have done the same, given the wit."]
tip_exposed:
  weight: 63
  headlines: ["The Patron's {good} tip was a lie, and {creature} is out of pocket", "{creature} bet on the Patron's word about {good}, and lost"]
  by: creature
  lines: ["You looked me in the eye and said {good}.", "I believed you. I shall not make that mistake twice."]
tip_doubted:
  weight: 42
  headlines: ["{creature} was right to doubt the Patron on {good}"]
  by: creature
  lines: ["I knew that it smelled wrong."]
legend_rising:
  weight: 60
  headlines: ["{title}: {good} up from {before} to {price}", "Scramble for {good} as {title} grips the wood", "{title} sends {good} to {price}"]
  by: maker
  in_absence: *remarks
  lines: ["I always said that {good} would have its day.", "Form a queue. No, a longer one.", "Yesterday's price? I do not remember yesterday."]
legend_falling:
  weight: 60
  headlines: ["{title}: {good} down from {before} to {price}", "Panic in {good} after {title}", "{title} drags {good} to {price}"]
  by: maker
  in_absence: *remarks
  lines: ["It is the same {good} as yesterday. The very same.", "Somebody saw this coming. I should like to know who.", "Nobody panic. That is my job."]
report:
  weight: 58
  headlines: ["{creature} is seen on the Heron's doorstep", "{creature} informs on the Patron"]
  by: creature
  lines: ["You should have been kinder, Patron."]
corner_won:
  weight: 62
  headlines: ["{creature} unloads a mountain of {good}; the Patron gains {gain}", "The corner in {good} pays the Patron {gain}"]
  by: creature
  lines: ["Shortage? I had plenty. That was the shortage.", "My share, Patron, and then we never met."]
corner_lost:
  weight: 46
  headlines: ["The Patron's corner in {good} ends with a whimper", "{creature} sells off the {good} that nobody wanted"]
  by: creature
  lines: ["My whole house smells of {good}, and for what?"]
default:
  weight: 55
  headlines: ["{creature} defaults, {amount} pebbles short", "{creature} cannot pay {lender}"]
  by: creature
  lines: ["Turn me upside down if you like. That is all there is."]
return:
  weight: 61
  headlines: ["{creature} is back, and remembers everything", "Out of exile: {creature} reopens the stall"]
  by: creature
  lines: ["I had a long walk in which to think about you, Patron.", "Did you miss me? You will wish that you still did."]
cartel:
  weight: 52
  headlines: ["{first} and {second} fix their prices", "A quiet handshake between {first} and {second}"]
  by: first
  lines: ["It is not a cartel. It is a friendship with a price list."]
alliance:
  weight: 48
  headlines: ["The Patron brings {first} and {second} to terms", "{first} and {second} stop undercutting, for a fee", "Peace between the stalls of {first} and {second}"]
  by: first
  lines: ["Partners, {second}. Until further notice.", "No more price wars, {second}. And no more secrets."]
dump:
  weight: 50
  headlines: ["{creature} floods the market with {good}", "Everything must go: {creature} dumps {good}"]
  by: creature
  lines: ["Why? No reason. A sudden dislike of {good}."]
squeeze:
  weight: 47
  headlines: ["{creature} holds back {good} to spite the Patron"]
  by: creature
  lines: ["Not one scrap of {good} until the Patron squeals."]
slander:
  weight: 35
  headlines: ["{creature} blackens the Patron's name", "Hard words for the Patron at {creature}'s stall", "{creature} tells all comers what the Patron did"]
  by: creature
  lines: ["Count your pebbles after you shake that paw.", "Ask me about the Patron. Go on. Ask."]
loan:
  weight: 32
  headlines: ["{creature} borrows {amount} from the Patron at {interest}%", "The Patron backs {creature}'s venture with {amount} pebbles", "{creature} signs for {amount}, due on turn {due}"]
  by: creature
  lines: ["You will have it back. What could go wrong?", "Big plans, Patron. Big plans."]
thaw:
  weight: 33
  headlines: ["The pond thaws, and gives the Patron back {amount} pebbles"]
reckoning:
  weight: 30
  headlines: ["The reckoning: every debt and bet is called in"]
chapter_winter:
  weight: 40
  headlines: ["Snow falls on {name}, and every hearth burns double"]
chapter:
  weight: 28
  headlines: ["A new season: {name}", "The page turns to {name}"]
repayment:
  weight: 24
  headlines: ["{creature} pays {lender} {amount} pebbles, in full", "Debt settled: {creature} hands {lender} {amount}"]
praise:
  weight: 18
  headlines: ["{creature} has a good word for the Patron", "{creature} toasts the Patron at the hollow oak"]
pact_ended:
  weight: 16
  headlines: ["{first} and {second} go back to haggling"]
cold:
  weight: 14
  headlines: ["A cold night for {creature}", "No smoke from {creature}'s chimney"]
hungry:
  weight: 13
  headlines: ["A thin supper for {creature}", "{creature} goes to bed hungry"]
bought:
  weight: 15
  headlines: ["{creature} carries off {qty} {good}", "Brisk trade in {good}", "{creature} stocks up on {good}", "Baskets out: {creature} is buying {good}", "A quiet day, unless you sell {good}", "{creature} haggles an hour for {good}"]
sold:
  weight: 9
  headlines: ["Only the pedlar wants {creature}'s {good}", "{creature} lets {good} go for a song"]
still:
  weight: 1
  headlines: ["Nothing stirs on market day", "The stalls stand idle, and the wind does the talking"]
