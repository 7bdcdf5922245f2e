options: [Stripe, Square, Adyen]
cases:
  - {chosen: Stripe, topic: recurring, task: Design monthly subscriptions for the coffee club.}
  - {chosen: Square, topic: till, task: Plan card payments at the shop counter.}
  - {chosen: Adyen, topic: refunds, task: Design the process for refunds and chargebacks.}
text: |
  Payment providers, notes so far

  Club members pay each month and often pause their subscription over the holidays. {; recurring}
  The counter is barely a square metre, so the card reader has to be small. {; till}
  Staff must be able to refund an order without ringing the owner. {; refunds}
  The roastery moves to the new unit in September. {; other}

  Stripe:
  - Billing handles plans, pauses and proration, and retries failed cards. {Stripe; recurring}
  - Terminal readers need an app that we would have to write. {Stripe; till}
  - Disputes cost 20 pounds each, and evidence is uploaded in the dashboard. {Stripe; refunds}
  - The documentation is the best that we have seen. {Stripe; other}

  Square:
  - Subscriptions exist, but members cannot pause by themselves. {Square; recurring}
  - The reader costs 19 pounds, and the till app works offline for a day. {Square; till}
  - Refunds can be limited by staff role, and there is no chargeback fee. {Square; refunds}
  - They also sell payroll and rota software. {Square; other}

  Adyen:
  - It stores card tokens, but we would run the billing schedule ourselves. {Adyen; recurring}
  - Terminals are rented, and aimed at chains. {Adyen; till}
  - A webhook announces each chargeback, and simple ones are defended automatically. {Adyen; refunds}
  - The sales team took three weeks to call back. {Adyen; other}

  Stripe recovered more failed renewals than Square in a friend's shop. {Stripe, Square; recurring}
  In person Square takes 1.75 percent, and Stripe 1.4 percent plus 10 pence. {Stripe, Square; till}
  A refund reaches the customer in three days with Adyen and in up to ten with Stripe. {Adyen, Stripe; refunds}

  The new bags have a green stripe and are compostable. {; other}
  The Ethiopian lot arrives in week 32. {; other}
  We need a Saturday barista from June. {; other}
  The sign above the door wants repainting before the street party. {; other}
