"""Work out what puppets do from stage directions that are written in ordinary English.

`clauses` splits a direction into who does what. `business` finds each clause's doers, and has `deeds` and `handling`
make their tool calls, or `openings` put them on stage from the start. `presence` keeps track of who is on stage, and
`props` of what they handle. `manner` reads how a line is spoken. The words that they know are in
`actions`, `nouns` and `manner`.

A direction that is not understood is left unacted. That is always better than acting what it does not say.
"""
