width = int(input())
height = int(input())
for row in range(height):
    line = ""
    for column in range(width):
        if column % 3 == 0 or column == width - 1:
            line += "|"
        elif row % 2 == 0:
            line += "="
        else:
            line += "."
    print(line)
