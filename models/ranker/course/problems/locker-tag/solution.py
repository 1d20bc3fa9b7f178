def valid_tag(tag):
    return 3 <= len(tag) <= 6 and tag[0].isupper() and tag[1:].isdigit()
