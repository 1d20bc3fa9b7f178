public int loneStars(String sky) {
    int count = 0;
    for (int i = 0; i < sky.length(); i++) {
        boolean before = i > 0 && sky.charAt(i - 1) == '*';
        boolean after = i + 1 < sky.length() && sky.charAt(i + 1) == '*';
        if (sky.charAt(i) == '*' && !before && !after) {
            count++;
        }
    }
    return count;
}
