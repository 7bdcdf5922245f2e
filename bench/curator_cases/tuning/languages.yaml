options: [Go, Rust, Python]
cases:
  - {chosen: Rust, topic: ship, task: Plan packaging and distribution of the command line tool.}
  - {chosen: Go, topic: parallel, task: Design concurrent file uploads.}
  - {chosen: Python, topic: errors, task: Design error handling and messages.}
text: |
  # Backup tool

  ## Where To Go From Here

  Users install on Windows, macOS and Linux, and most will not go beyond downloading one file. {; ship}

  Go easy on the network: uploads must be limited to eight at a time. {; parallel}

  When something fails, the message has to name the file and say what to do. {; errors}

  We keep a list of competitors in the product folder. {; other}

  ## Go

  Setting two variables cross-compiles a static binary, and GoReleaser makes the archives. {Go; ship}

  An errgroup with a limit runs a bounded number of goroutines and cancels the rest on failure. {Go; parallel}

  Errors are values, wrapped with context on the way up. {Go; errors}

  The mascot is a gopher, and the formatter ends all style debates. {Go; other}

  ## Rust

  cargo-dist builds installers for each platform, and the binary is about 4 MB. {Rust; ship}

  Tokio with a semaphore bounds the uploads in flight. {Rust; parallel}

  Result types force each error to be handled, and miette prints them nicely. {Rust; errors}

  Unlike Python, it needs no interpreter on the user's machine, so distribution is one file. {Rust, Python; ship}

  Clean builds take four minutes on our laptops. {Rust; other}

  ## Python

  PyInstaller bundles are 40 MB, and antivirus programs often flag them. {Python; ship}

  A thread pool is enough, since uploads wait on the network. {Python; parallel}

  Exceptions carry notes, and one handler at the top can hide the traceback. {Python; errors}

  Everyone on the team knows it already. {Python; other}

  ## Measurements

  Uploading 10,000 small files took 41 s in Golang and 97 s in Python. {Go, Python; parallel}

  Go prints a terse panic, where Python shows a traceback that frightens users. {Go, Python; errors}

  ## Go-live checklist

  Marketing wants the announcement on a Tuesday. {; other}

  The pricing page needs new screenshots and a comparison table. {; other}

  Stickers have been ordered for the conference stand. {; other}
