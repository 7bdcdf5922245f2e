options: [Flutter, Swift, React Native]
cases:
  - {chosen: Flutter, topic: offline, task: Design offline storage and sync for the inspection app.}
  - {chosen: Swift, topic: release, task: Plan how we build and release the app to the stores.}
  - {chosen: React Native, topic: camera, task: Design photo capture for site inspections.}
text: |
  # Field inspection app: platform notes

  ## What the inspectors told us

  Inspectors spend whole days in basements with no signal, and a lost report means a second visit. {; offline}

  Each report carries about thirty photos, and each photo must be stamped with the time and place. {; camera}

  The client expects swift fixes: a hotfix has to reach the store within two days of a bug report. {; release}

  Most of them would like a dark theme and larger buttons, since they wear gloves. {; other}

  ## Flutter

  Drift wraps SQLite with typed queries and migrations, which is enough to hold a week of unsent reports. {Flutter; offline}

  The camera plugin exposes flash and focus, but takes about a second to start on older Android phones. {Flutter; camera}

  Codemagic or Fastlane can sign and upload both store builds from one pipeline. {Flutter; release}

  Its widgets draw themselves, so screens look the same on every device. {Flutter; other}

  ## Native iOS (Swift)

  Core Data with background tasks can sync when the network returns, though iOS decides when those tasks run. {Swift; offline}

  AVFoundation gives full control over exposure and writes location metadata into each picture. {Swift; camera}

  Xcode Cloud builds on every tag and hands the archive to TestFlight. {Swift; release}

  SwiftUI previews make layout work pleasant, and two of us already know the language. {Swift; other}

  ## react-native

  WatermelonDB was made for offline use and has a sync protocol with pull and push endpoints. {React Native; offline}

  VisionCamera is the maintained camera library, and it can run a frame processor to detect blur. {React Native; camera}

  EAS Update ships JavaScript fixes over the air, with no store review. {React Native; release}

  Upgrades between minor versions have broken our native modules twice. {React Native; other}

  ## Side by side

  Flutter opened 5,000 stored reports in 0.4 s, against 0.9 s for React Native on the same phone. {Flutter, React Native; offline}

  A Swift release reaches only iPhones, whereas Flutter would also cover the twelve Android users. {Swift, Flutter; release}

  Swift captured a burst of photos about twice as fast as React Native did. {Swift, React Native; camera}

  ## Admin

  The kickoff lunch is on the 14th, in the second floor kitchen. {; other}

  Finance wants all contractor invoices by the last working day of the month. {; other}

  The old paper forms are archived in the storeroom, and may be shredded after seven years. {; other}

  The logo refresh is with the agency, and will not be ready before spring. {; other}
