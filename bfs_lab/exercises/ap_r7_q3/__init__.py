"""応用情報技術者試験 令和7年度 春期 午後 問3: the sliding puzzle."""
