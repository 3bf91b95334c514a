package dev.vicinity.internal.residency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.option.Radii;
import dev.vicinity.record.Table;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CrossingsTest {
    private final Crossings crossings = new Crossings();

    /** Whole numbers of quarter cells put squares exactly on a radius, and sources exactly on a border. */
    @ParameterizedTest
    @CsvSource({
        "64, 0, 0, true",
        "64, 0, 0, false",
        "0.1, 0, 0, true",
        "0.1, -3e6, 0, true",
        "7, 3e9, 0, true",
        "7, 3e9, 0, false",
        "64, 0, 16, true",
        "64, 0, 10.1, false",
        "7, 0, 3e9, true",
        "1, 9e9, 9e9, true"
    })
    void itFindsJustTheSquaresThatHaveChangedSidesOfARadius(
            double size, double middle, double origin, boolean inQuarters) {
        Lattice lattice = Lattice.of(size).withOrigin(origin, -origin);
        Random random = new Random(1);
        int found = 0;
        for (int round = 0; round < 1000; round++) {
            double[] lengths = random.doubles(6, 0, 1)
                    .map(share -> inQuarters ? Math.floor(share * 24) / 4 * size : share * 6 * size)
                    .toArray();
            Band band = new Band(lengths[0], lengths[0] + lengths[1]);
            Reach from = new Reach(middle + lengths[2], lengths[3] - middle, 0, 0, band, Band.NOTHING);
            double moveX = lengths[4] % (size / 2) - size / 4;
            double moveZ = lengths[5] % (size / 2) - size / 4;
            Reach to = new Reach(from.x() + moveX, from.z() + moveZ, 0, 0, band, Band.NOTHING);

            assertThat(crossings.find(demand(from), demand(to), lattice, false, 100))
                    .isTrue();

            assertThat(new LongOpenHashSet(crossings.squares()).equals(changedSides(from, to, lattice)))
                    .as("%s to %s", from, to)
                    .isTrue();
            found += crossings.squares().size();
        }
        assertThat(found).isGreaterThan(1000);
    }

    @Test
    void itGivesUpOnAllButShortMoves() {
        Demand here = demand(source(0, 120, Traits.NONE));

        assertThat(finds(here, demand(source(60, 120, Traits.NONE)))).isTrue();
        assertThat(finds(here, demand(source(70, 120, Traits.NONE)))).isFalse();
        assertThat(finds(here, demand(source(0, 121, Traits.NONE)))).isFalse();
        assertThat(finds(here, demand(source(0, 120, Traits.of(Table.of("mode", "exclude"))))))
                .isFalse();
        assertThat(finds(here, demand(source(0, 120, Traits.of(Table.of("activateRadius", 50))))))
                .isFalse();
        assertThat(finds(demand(source(0, 1e6, Traits.NONE)), demand(source(1, 1e6, Traits.NONE))))
                .isFalse();
        assertThat(finds(demand(source(1e12, 120, Traits.NONE)), demand(source(1e12 + 1, 120, Traits.NONE))))
                .isFalse();
    }

    private boolean finds(Demand before, Demand now) {
        return crossings.find(before, now, Lattice.of(64), true, 100);
    }

    private static Source source(double x, double radius, Traits traits) {
        return new Source(x, 0, 0, Radii.of(radius), false, traits, null, null);
    }

    private static Demand demand(Source source) {
        return new Outlook(Rulebook.DEFAULT, List.of(source), List.of()).demand("layer");
    }

    private static Demand demand(Reach reach) {
        return new Demand(Aim.ACTIVE, List.of(Claim.plain(reach, 0, Aim.ACTIVE)), List.of(), 0);
    }

    private static LongSet changedSides(Reach from, Reach to, Lattice lattice) {
        LongSet changed = new LongOpenHashSet();
        CellKey middle = lattice.square(to.x(), to.z());
        for (int x = -15; x <= 15; x++) {
            for (int z = -15; z <= 15; z++) {
                CellKey key = new CellKey(middle.x() + x, middle.z() + z);
                for (double radius :
                        new double[] {to.content().inner(), to.content().outer()}) {
                    if (Double.compare(from.distanceTo(key, lattice), radius)
                            != Double.compare(to.distanceTo(key, lattice), radius)) {
                        changed.add(key.packed());
                    }
                }
            }
        }
        return changed;
    }
}
