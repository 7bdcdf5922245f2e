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

# An option that is made only of these and of stop words is an everyday phrase: "Do nothing".
plain: >-
  nothing none wait see keep change changes default same other another later now status quo
  current way thing things start stop again new old own ourselves something else leave next time
  two first last go carry give build buy make together everything
# Words that do not tell one option from another.
label_fillers: >-
  a an the of to for in on at by as with and or via from into our we will is be it its that this
  use using used option approach solution alternative chosen
# What follows one of these in a decision is what was not chosen.
turning_down: "not|no longer|stop|instead|rather|over|away from|replac\\w+|remov\\w+|drop\\w*\
  |deprecat\\w+|reject\\w*|retir\\w+|from|against|abandon\\w*|unlike"
# In a decision, these mark a sentence as the case against the option that it names.
objecting: "avoid|rejected|ruled out|discarded|dismissed|too|lacks|against|considered"

# What the sections of a design document are called. Each is a pattern for a whole heading.
sections:
  verdicts: "(the )?(pros?|cons?|good|bad|neutral|benefits?|drawbacks?|downsides?|upsides?\
    |(dis)?advantages?|strengths?|weakness(es)?|trade-?offs?|risks?|description|positives?\
    |negatives?|notes?|summary|overview|comparisons?( .*)?|evaluation|analysis|discussion\
    |conclusions?|pros (and|&) cons|pros/cons)"
  aside: "status|date|deciders|authors?|((related|useful|external) )?(links|references)|see also\
    |further reading|(table of )?contents|change ?log|(change|revision) history|copyright\
    |acknowledge?ments"
  drivers: "(decision )?(drivers|criteria)|(\\w+ )?(requirements|constraints)|goals|forces\
    |assumptions"
  rejected: "(rejected|discarded|dismissed)( \\w+){0,3}|(\\w+ ){1,2}(rejected|not chosen)\
    |(other )?(considered )?alternatives?( (approaches|solutions|options|designs))?( considered)?\
    |other (\\w+ )?(options|approaches|solutions)( considered)?"
  options: "(\\w+ ){0,3}(options|candidates)( (considered|evaluated|analysis))?\
    |pros (and|&) cons of .*|(possible|considered|proposed) (solutions|approaches)"
  outcome: "(the |final |proposed )?decisions?( outcomes?| and \\w+)?(:.*)?|outcome\
    |(chosen|selected|proposed) (option|solution|approach)(:.*)?|proposal|recommendation\
    |((positive|negative|neutral) )?consequences|implications|implementation( \\w+)?"
  context: "(context|background)( .*)?|problem( statement| description)?|motivation|issue\
    |introduction"
# The fields at the head of a decision record.
record_fields: [status, date, deciders, decision-makers, author, authors, author(s), consulted,
                informed, technical story, reviewers, tags, created, updated, last updated]
