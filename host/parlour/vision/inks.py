"""The scoreboard's colours, for what is drawn on pictures and videos."""

Bgr = tuple[int, int, int]

NIGHT: Bgr = (26, 15, 10)
GOLD: Bgr = (51, 201, 255)
CYAN: Bgr = (255, 233, 46)
GREEN: Bgr = (100, 255, 60)
WHITE: Bgr = (255, 255, 255)
MUTED: Bgr = (199, 176, 163)
# OpenCV draws between pixels when it is given whole numbers with so many bits of fraction.
SUBPIXEL_BITS = 4
