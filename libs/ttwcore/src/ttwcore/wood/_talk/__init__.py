"""The Patron's words. The rules see only an act and a response, and never read the text.

All of it is on only where the scenario has a `talk` section. What talk has changed is in
`World.talk`. Wording is in `World.chatter`, which the digest leaves out.
"""
