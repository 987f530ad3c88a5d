def later(time, minutes):
    hour, minute = int(time[:2]), int(time[3:])
    if hour >= 24 or minute >= 60:
        raise ValueError
    minute += minutes
    return "%02d:%02d" % (hour + minute // 60, minute % 60)
