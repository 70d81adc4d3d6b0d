"""Turn a script as it was downloaded, pasted or typed into a play's folder."""
