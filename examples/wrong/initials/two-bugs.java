public String initials(String name) {
    String letters = "";
    String[] words = name.split(" ");
    for (int i = 0; i < words.length; i++) {
        if (words[i].length() >= 0) {
            letters = letters + words[i].charAt(0) + ".";
        }
    }
    return letters;
}
