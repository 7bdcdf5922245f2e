options: [React, Vue, Svelte]
cases:
  - {chosen: React, topic: state, task: Design state handling.}
  - {chosen: Vue, topic: testing, task: Plan how we test the components.}
  - {chosen: Svelte, topic: speed, task: Design for fast page loads on slow phones.}
text: |
  # UI frameworks

  ## Requirements

  The basket must survive a reload, and two tabs have to show the same state. {; state}

  Every pull request runs the tests, which have to finish within five minutes. {; testing}

  Half of our visitors use cheap phones, and they react badly to a load of over three seconds. {; speed}

  The brand colours are fixed by the parent company. {; other}

  ## React

  Hooks such as useReducer hold local state, and context passes it down the tree. {React; state}

  Zustand is a small store with selectors and a persistence middleware. {React; state}

  Testing Library renders components and queries them by role. {React; testing}

  The runtime weighs 45 kB gzipped before any of our code. {React; speed}

  Meta maintains it, and its conferences are large. {React; other}

  ## Vue.js

  Pinia is the official store, with devtools that show every mutation. {Vue; state}

  Test Utils mounts a component under Vitest, and stubs its children on request. {Vue; testing}

  Async components split the bundle by route. {Vue; speed}

  The documentation is translated into many languages. {Vue; other}

  ## Svelte

  Runes make state reactive with no library, and stores remain for sharing it. {Svelte; state}

  Component tests need a browser or jsdom, and the tooling is younger. {Svelte; testing}

  The compiler leaves almost no runtime, so our sample page came to 9 kB. {Svelte; speed}

  Transitions and animations are built in. {Svelte; other}

  ## Comparisons

  React needs explicit memoisation when state changes, whereas VueJS tracks dependencies by itself. {React, Vue; state}

  The same suite ran in 40 s with Vue and in 65 s with Svelte. {Vue, Svelte; testing}

  SvelteKit was interactive a full second before React on a throttled phone. {Svelte, React; speed}

  ## Misc

  The office plants are watered on Fridays by whoever is in. {; other}

  Our domain renews in February, on the company card. {; other}

  The photographer delivers the new product shots next week. {; other}
