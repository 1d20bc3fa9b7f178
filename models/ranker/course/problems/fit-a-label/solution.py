def fit_label(text, width):
    if len(text) > width:
        return text[: width - 1] + ">"
    return text + "." * (width - len(text))
