/* For tests that define neither. Some versions of Unity have these too, so they stand apart from it. */
__attribute__((weak)) void setUp(void) {}
__attribute__((weak)) void tearDown(void) {}
