package dev.vicinity.internal.route;

import dev.vicinity.internal.stream.source.LiveSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Matches sources with tracks, in the same way for a recording and for its replay: a source takes the first free seat
 * of its name, and keeps it until it goes.
 */
final class Roll<T> {
    static final class Seat<T> {
        final String name;
        final T value;

        @Nullable
        LiveSource source;

        Seat(String name, T value) {
            this.name = name;
            this.value = value;
        }
    }

    final List<Seat<T>> seats = new ArrayList<>();

    /** {@code newSeat} gives the value for a source that finds no free seat, or null to leave it standing. */
    void call(List<LiveSource> sources, Function<String, @Nullable T> newSeat) {
        Set<LiveSource> unseated = new HashSet<>(sources);
        for (Seat<T> seat : seats) {
            if (seat.source != null && !(seat.source.name().equals(seat.name) && unseated.remove(seat.source))) {
                seat.source = null;
            }
        }
        for (LiveSource source : sources) {
            if (unseated.contains(source)) {
                seat(source, newSeat);
            }
        }
    }

    private void seat(LiveSource source, Function<String, @Nullable T> newSeat) {
        for (Seat<T> seat : seats) {
            if (seat.source == null && seat.name.equals(source.name())) {
                seat.source = source;
                return;
            }
        }
        T value = newSeat.apply(source.name());
        if (value != null) {
            Seat<T> seat = new Seat<>(source.name(), value);
            seat.source = source;
            seats.add(seat);
        }
    }
}
