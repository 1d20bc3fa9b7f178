#include <algorithm>
#include <vector>
using namespace std;
