package dev.vicinity.internal.route;

import dev.vicinity.internal.entity.LiveEntity;
import dev.vicinity.internal.stream.source.LiveSource;
import java.util.List;

/** Takes down all sources, a frame at a time. */
public final class Recorder {
    private final Roll<Pen> roll = new Roll<>();

    public void look(double time, List<LiveSource> sources) {
        roll.call(sources, name -> new Pen());
        for (Roll.Seat<Pen> seat : roll.seats) {
            LiveSource source = seat.source;
            if (source == null || !source.isEnabled()) {
                seat.value.lift(time);
            } else {
                LiveEntity entity = source.entity;
                seat.value.moveTo(
                        time,
                        source.position(),
                        entity == null ? null : entity.worldTransform().rotation());
            }
        }
    }

    public List<Track> tracks() {
        return roll.seats.stream()
                .map(seat -> new Track(seat.name, seat.value.path()))
                .toList();
    }
}
