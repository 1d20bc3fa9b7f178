public String direction(String line) {
    int open = line.indexOf('[');
    int close = line.indexOf(']', open + 1);
    if (open < 0 || close < 0) {
        return "";
    }
    return line.substring(open + 1, close);
}
