public String initials(String name) {
    String result = "";
    for (int i = 0; i < name.length(); i++) {
        if (name.charAt(i) != ' ' && (i == 0 || name.charAt(i - 1) == ' ')) {
            result += Character.toUpperCase(name.charAt(i)) + ".";
        }
    }
    return result;
}
