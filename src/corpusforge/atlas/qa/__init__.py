"""Question answering across varieties (after Faisal and others, SD-QA and DialQA)."""
