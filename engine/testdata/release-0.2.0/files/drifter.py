"""Hold a drifter over a buoy, in a gusty wind."""

import math
import numpy as np

STEPS = 30
DT = 0.1
WIND = 0.5    # 0 to 2, m/s²
GUSTS = 2     # 0 to 3
BUOY = [0.5, -0.25]
GAINS = (1, 0.5) + (0.25,) * 2

def distance(x, y, scale=1):
    if scale <= 0:
        return 0
    return scale * hypot(x - BUOY[0], y - BUOY[1])

def reset(s):
    s.x, s.y = uniform(-1, 1), gauss(0, 0.3)
    s.speed = [0, 0]
    s.gains = list(GAINS)
    s.time = 0

def observe(s):
    bearing = np.arctan2(BUOY[1] - s.y, BUOY[0] - s.x)
    return [tanh(s.x), clip(s.y, -1, 1), math.sin(bearing), cos(bearing)]

def step(s, east, north):
    s.time += 1
    gust = 0
    for i in range(4):
        if i >= GUSTS:
            break
        if s.time % 3 == i:
            continue
        gust += s.gains[i] * gauss(0, WIND)
    s.gains[int(s.time // 2) % len(GAINS)] *= exp(-DT)
    for i, push in enumerate([east + gust, north]):
        s.speed[i] += (push - tan(0.1 * min(1, abs(s.speed[i])))) * DT
    s.x += s.speed[0] * DT
    s.y += s.speed[1] * DT
    away = distance(s.x, s.y, scale=2)
    if 0 <= away < 0.5 and not s.time < 2:
        bonus = 1
    elif away < 1 or floor(away) == 1:
        bonus = sqrt(float(away)) / pi
    else:
        bonus = 0
    cost = log(1 + away**2) + 0.01 * sum(s.gains)
    return bonus - max(0, cost), True if away > 8 else False

def solved(s):
    return distance(s.x, s.y) < 0.5

def draw(s):
    view(-4, -4, 4, 4)
    line(s.x, s.y, BUOY[0], BUOY[1])
    circle(BUOY[0], BUOY[1], 0.1, "orange")
    box(s.x - 0.1, s.y - 0.1, s.x + 0.1, s.y + 0.1)
