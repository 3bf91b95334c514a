package dev.vicinity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.info.CellEvent;
import dev.vicinity.info.GroundTile;
import dev.vicinity.internal.entity.Relief;
import dev.vicinity.internal.residency.Outlook;
import dev.vicinity.internal.stream.port.GroundPort;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** Flat ground whose squares turn solid only now and then, and which checks how cells use it. */
final class LateGround implements GroundPort {
    private final Random random;
    private final Map<CellEvent.Square, Integer> pins = new LinkedHashMap<>();
    private final Set<CellEvent.Square> solid = new HashSet<>();

    LateGround(Random random) {
        this.random = random;
    }

    int pinned() {
        return pins.values().stream().mapToInt(count -> count).sum();
    }

    @Override
    public Relief relief() {
        return (x, z) -> 0;
    }

    @Override
    public void pin(CellEvent.Square square, int change) {
        int count = pins.merge(square, change, Integer::sum);
        assertThat(count).as("pins on %s", square).isNotNegative();
        if (count == 0) {
            pins.remove(square);
            solid.remove(square);
        }
    }

    @Override
    public boolean isSolid(CellEvent.Square square) {
        return solid.contains(square);
    }

    @Override
    public String fault(CellEvent.Square square) {
        return null;
    }

    @Override
    public boolean isReady(double x, double z, double radius) {
        return !isBusy();
    }

    @Override
    public int step(Outlook outlook, boolean waits, double now) {
        int before = solid.size();
        pins.keySet().stream().filter(square -> waits || random.nextInt(3) == 0).forEach(solid::add);
        return solid.size() - before;
    }

    @Override
    public boolean isBusy() {
        return solid.size() < pins.size();
    }

    @Override
    public List<GroundTile> map(CellEvent.Square area) {
        return List.of();
    }
}
