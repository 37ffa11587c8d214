"""released/ is what the first release wrote with `sackson new`. Its test and notebook are data here."""

collect_ignore = ["released"]
