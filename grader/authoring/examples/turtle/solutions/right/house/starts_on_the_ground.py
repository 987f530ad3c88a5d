import turtle

size = int(input("How large? "))
pen = turtle.Turtle()
pen.speed(0)
for _ in range(4):
    pen.forward(size)
    pen.left(90)
pen.goto(0, size)
pen.fillcolor("#ff0000")
pen.begin_fill()
for _ in range(3):
    pen.forward(size)
    pen.left(120)
pen.end_fill()
if size >= 100:
    pen.penup()
    pen.goto(size / 2, size / 2)
    pen.dot(size // 3, "gold")
turtle.done()
