public String hideCode(String code, int keep) {
    String hidden = "";
    for (int i = 0; i < code.length(); i++) {
        char c = code.charAt(i);
        if (c == '-' || i >= code.length() - keep) {
            hidden += c;
        } else {
            hidden += '#';
        }
    }
    return hidden;
}
