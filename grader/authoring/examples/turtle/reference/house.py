import turtle

size = int(input("Size: "))
for angle in (90, 90, 90, 90):
    turtle.forward(size)
    turtle.right(angle)
turtle.fillcolor("red")
turtle.begin_fill()
turtle.left(60)
turtle.forward(size)
turtle.goto(size, 0)
turtle.end_fill()
if size >= 100:
    turtle.penup()
    turtle.goto(size / 2, -size / 2)
    turtle.dot(size // 3, "gold")
