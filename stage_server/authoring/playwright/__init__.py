"""Have a model write a play from an idea, or stage a script that is already written.

`commissions` says what it is asked, and makes a play's files of its reply. `drafting` asks, checks and asks again.
"""
