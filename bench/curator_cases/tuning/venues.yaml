options: [The Granary, Harbour Hall, Willow Farm]
cases:
  - {chosen: The Granary, topic: food, task: Plan the catering for both days.}
  - {chosen: Harbour Hall, topic: travel, task: Write travel directions for attendees.}
  - {chosen: Willow Farm, topic: av, task: Plan sound and video recording of the talks.}
text: |
  # Conference venue visits

  ## About the event

  Of 180 attendees, 40 are vegetarian and 9 cannot eat gluten, so catering has to cover both. {; food}

  Two thirds of attendees travel by train, and a few use wheelchairs. {; travel}

  We promised the speakers that all talks will be recorded and captioned. {; av}

  The theme this year is maintenance and repair. {; other}

  ## Visit 1: the Granary

  Their own kitchen does a hot lunch for 22 pounds a head, and outside caterers are not allowed. {The Granary; food}

  It is a ten minute walk from the station, over cobbles. {The Granary; travel}

  The brick vaults echo badly, and there is one fixed projector. {The Granary; av}

  The building was a corn store until 1961. {The Granary; other}

  ## Visit 2: Harbour Hall

  We can bring any caterer, but there is only a warming oven. {Harbour Hall; food}

  The number 4 tram stops at the door, and the entrance is step-free. {Harbour Hall; travel}

  A technician, four microphones and two cameras come with the room. {Harbour Hall; av}

  The view from the terrace is wonderful at sunset. {Harbour Hall; other}

  ## Visit 3: Willow Farm

  Meals are cooked from what they grow, and served in the barn. {Willow Farm; food}

  There is no public transport, so we would hire two coaches. {Willow Farm; travel}

  We would bring our own PA and cameras, and the barn has only two power circuits. {Willow Farm; av}

  There are alpacas, which everyone on the visit loved. {Willow Farm; other}

  ## Summing up

  Lunch at the Granary works out 6 pounds cheaper than a caterer at Harbour Hall. {The Granary, Harbour Hall; food}

  From the airport it is 25 minutes to Harbour Hall and over an hour to Willow Farm. {Harbour Hall, Willow Farm; travel}

  Our test recording was cleaner at Willow Farm than at the Granary. {Willow Farm, The Granary; av}

  ## To do

  Chase the two sponsors who have not sent their logos. {; other}

  Order lanyards without plastic clips this time. {; other}

  Update the code of conduct with the new contact address. {; other}
