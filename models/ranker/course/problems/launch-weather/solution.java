public boolean canLaunch(int wind, int temp, boolean crewed) {
    if (wind > 40 || temp > 35) {
        return false;
    }
    return !crewed || (wind <= 25 && temp >= 2);
}
