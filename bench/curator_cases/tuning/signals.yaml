options: [Solid, Preact, Angular]
cases:
  - {chosen: Preact, topic: forms, task: Design form validation for the claims page.}
  - {chosen: Solid, topic: routing, task: Design routing and navigation.}
  - {chosen: Angular, topic: a11y, task: Plan the accessibility work.}
text: |
  # Claims portal

  Solid validation matters most here: a rejected form costs a phone call to support. {; forms}

  People bookmark a claim and come back days later, so every step needs its own URL. {; routing}

  We need a solid result in the WCAG audit, including for screen readers. {; a11y}

  The code should follow the SOLID principles, says the architecture board. {; other}

  SolidJS has Modular Forms, which validates each field through a signal. {Solid; forms}

  Solid's router nests routes and preloads data on hover. {Solid; routing}

  Kobalte supplies accessible widgets for Solid, with focus handling done. {Solid; a11y}

  Solid has a small community, and few of us have used it. {Solid; other}

  Preact can use React Hook Form through its compatibility layer. {Preact; forms}

  For navigation, preact-iso gives lazy routes in about a kilobyte. {Preact; routing}

  Preact leaves ARIA attributes to us, and some accessible component kits break on it. {Preact; a11y}

  It was started as a weekend experiment, and is now used by several large shops. {Preact; other}

  Angular offers the following:

  - Reactive forms with typed, composable validators. {Angular; forms}
  - A router with guards and resolvers. {Angular; routing}
  - A CDK with focus traps and a live announcer. {Angular; a11y}
  - A major release every six months. {Angular; other}

  Our sample form took 120 lines in Preact and 210 in Angular. {Preact, Angular; forms}

  Route changes felt instant in Solid, and slightly slower in Angular. {Solid, Angular; routing}

  The automated accessibility scan found 2 faults in the Angular prototype and 11 in the Preact one. {Angular, Preact; a11y}

  The portal replaces a PDF that people print and post. {; other}

  Translation into Welsh is handled by an outside agency. {; other}

  The steering group meets every second Thursday, and wants slides in advance. {; other}

  Nobody has yet decided what to do with the old fax line. {; other}
