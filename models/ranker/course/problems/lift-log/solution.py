here = up = down = stops = 0
floor = int(input())
while floor != -1:
    if floor != here:
        stops += 1
    up += max(0, floor - here)
    down += max(0, here - floor)
    here = floor
    floor = int(input())
print("Up:", up)
print("Down:", down)
print("Stops:", stops)
