package dev.vicinity.internal.residency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.option.Radii;
import dev.vicinity.record.Table;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrailTest {
    private static final int SIDE = 256 * 64;

    private record Square(CellKey key, Lattice lattice, Box content, int storey) implements Place {
        @Override
        public Box visibleBox() {
            return new Box();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void withTooManySourcesToKeepTheirClaimsItGivesTheSameAims(boolean wraps) {
        Random random = new Random(1);
        Torus torus = wraps ? new Torus(SIDE, SIDE) : Torus.NONE;
        Rulebook rules = Rulebook.DEFAULT.with(WorldRule.DEFAULT.with(torus));
        List<Vector3d> places = IntStream.range(0, 300)
                .mapToObj(i -> new Vector3d(random.nextDouble(SIDE), 0, random.nextDouble(SIDE)))
                .toList();
        OutlookHistory outlooks = new OutlookHistory();
        List<Demand> whole = new ArrayList<>();
        for (int step = 0; step < 6; step++) {
            places.forEach(place -> place.add(random.nextDouble(-90, 90), 0, random.nextDouble(-90, 90)));
            List<Source> sources = IntStream.range(0, places.size())
                    .mapToObj(i -> new Source(
                            places.get(i).x,
                            0,
                            places.get(i).z,
                            Radii.of(80 + i % 3 * 40),
                            false,
                            i % 20 == 0 ? Traits.of(Table.of("mode", "exclude")) : Traits.NONE,
                            i % 7 == 0 ? new Vector3d(1500, 0, 0) : null,
                            null))
                    .toList();
            outlooks.add(new Outlook(rules, sources, List.of()));
            whole.add(new Outlook(rules, sources, List.of()).demand("layer"));
        }

        Set<Aim> met = EnumSet.noneOf(Aim.class);
        for (int i = 0; i < 1500; i++) {
            CellKey key = new CellKey(random.nextInt(256), random.nextInt(256));
            Box content = new Box().enclose(key.x() * 64 + random.nextDouble(1500), 0, key.z() * 64, 50, 5, 900);
            Place place = new Square(key, Lattice.of(64).on(torus), i % 4 == 0 ? content : null, 0);
            Aim aim = Aim.RELEASED;
            boolean proxy = false;
            for (Demand demand : whole) {
                aim = demand.aim(place, aim);
                proxy = demand.holdsProxy(place, proxy);
            }
            assertThat(outlooks.aim("layer", place)).isEqualTo(aim);
            assertThat(outlooks.wantsProxy("layer", place)).isEqualTo(proxy);
            met.add(aim);
        }
        assertThat(met).contains(Aim.RELEASED, Aim.ACTIVE);
    }
}
