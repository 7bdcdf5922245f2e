# What plain_voice.yaml lacks for a story with intrigue.
loan_counter: ["Make it cheaper, and we can talk."]
bribe_counter: ["That will cost you more."]
approach_plea: ["I need a loan, Patron."]
approach_partnership: ["I have a venture in mind, and no pebbles for it."]
approach_tip: ["I know what is coming. It is yours, for a price."]
approach_blackmail: ["I know what you did. The Heron does not, yet."]
approach_secret: ["I know something about {other}."]
approach_counter: ["Here are my terms."]
