# The English that the curator knows. Each entry is a list of words, separated by spaces.

# Names of products that are also everyday words, by the part that the word usually plays.
verbs: >-
  go react express render fly spring make rust dart relay remix bootstrap zoom slack shift sketch
  drift chart consume buy build rent lease wait stay move play spark storm beam excel access
  electron parcel bundle pulse stream sprint resolve reflect
adjectives: >-
  solid swift linear square angular elastic native lit basic next nest quick simple clean clear
  modern fresh plain static dynamic remote hybrid manual standard premium free local open
nouns: >-
  notion stripe flask ruby crystal elm ember backbone meteor polymer stencil alpine bun node rails
  phoenix gin echo fiber rocket tornado falcon bottle pyramid poetry chef puppet salt vault nomad
  consul helm hive pig presto oracle snowflake unity word pages teams signal matrix discord ghost
  medium apex flutter elixir scheme racket julia pandas prisma sequel railway vector atom

# Endings that a name may gain or lose: Vue, Vue.js and VueJS are one thing.
endings: js io lang db ql mq kit dom css sql
makers: the apache amazon aws google microsoft azure adobe jetbrains
also_called: {kubernetes: k8s, javascript: js, typescript: ts, postgresql: psql, postgres: psql}

determiners: a an the this that some any no our your their its every each very more most to
# After a sentence's first word, these show it to be a verb: "Go through the list".
after_a_verb: >-
  a an the to through back ahead on over into with for easy up down out away home beyond in off
  straight slowly quickly fast early late now it them this that these those all any your our their
  when if only live deep far further get see read check find look
# After a name: "Solid has", "go is".
after_a_name: >-
  is was has had does did can cannot could will would may might must should and or vs versus also
  still only never always already too itself won lost took kept ran felt came gave made
pronouns: it its it's they their this these that there however but also and still
comparing: than unlike like whereas while versus vs compared against beats over instead same
universal: whichever whatever regardless
# These mark a requirement, which a task may need though it shares no word with it.
demands: must should need needs require requires required want wants expects promised cannot only

# Words that say what kind of work a task is, and nothing of its subject.
task_words: >-
  design plan write build define draft describe decide choose pick survey research make create
  work handle handling implement outline propose sketch
stop_words: >-
  a about after all also an and any are as at be been before both but by can could did do does
  each for from had has have how i if in into is it its may more most much must my no not of on
  one only or our out over should so some such than that the their them then there these they this
  those through to up us very was we were what when where which while who why will with would you
  your
