package dev.vicinity.internal.residency;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.space.Box;
import dev.vicinity.internal.space.CellKey;
import dev.vicinity.internal.space.Lattice;
import dev.vicinity.internal.space.Torus;
import dev.vicinity.option.Radii;
import dev.vicinity.record.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ManySourcesTest {
    private static final int CELLS_ACROSS = 256;
    private static final int SIDE = CELLS_ACROSS * 64;

    /** Counts how often the rule looks at it. */
    private static final class Square implements Place {
        private final CellKey key;
        private final Lattice lattice;
        private final @Nullable Box content;
        int looks;

        Square(CellKey key, Torus torus, @Nullable Box content) {
            this.key = key;
            this.lattice = Lattice.of(64).on(torus);
            this.content = content;
        }

        @Override
        public CellKey key() {
            looks++;
            return key;
        }

        @Override
        public Lattice lattice() {
            return lattice;
        }

        @Override
        public int storey() {
            return 0;
        }

        @Override
        public @Nullable Box content() {
            return content;
        }

        @Override
        public Box visibleBox() {
            return new Box();
        }
    }

    private static final List<Question> QUESTIONS = List.of(
            (outlook, place) -> outlook.demand("layer").aim(place, Aim.RELEASED),
            (outlook, place) -> outlook.demand("layer").aim(place, Aim.ACTIVE),
            (outlook, place) -> outlook.demand("layer").holdsProxy(place, true),
            (outlook, place) -> outlook.demand("layer").excludes(place),
            (outlook, place) -> outlook.demand("layer")
                    .reachingInto(place.key(), place.lattice(), 0, true)
                    .isEmpty(),
            (outlook, place) -> outlook.priority("layer", place),
            Outlook::distanceTo);

    private interface Question {
        Object ask(Outlook outlook, Place place);
    }

    /** A new outlook goes through all its sources, since it has not been asked enough to build a tree. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOutlookThatIsAskedOftenAnswersAsANewOneDoes(boolean wraps) {
        Random random = new Random(1);
        Torus torus = wraps ? new Torus(SIDE, SIDE) : Torus.NONE;
        Rulebook rules = Rulebook.DEFAULT.with(WorldRule.DEFAULT.with(torus));
        List<Source> sources = IntStream.range(0, 160)
                .mapToObj(i -> new Source(
                        random.nextDouble(SIDE) + (wraps ? i % 3 * SIDE : 0),
                        0,
                        random.nextDouble(SIDE),
                        Radii.of(i % 5 == 0 ? 500 : 80 + i % 3 * 90),
                        false,
                        Traits.of(i % 5 == 0 ? Table.of("mode", "exclude") : Table.of("priority", i % 4 + 0.0)),
                        i % 35 == 1 ? new Vector3d(1500, 0, 0) : null,
                        null))
                .toList();
        List<Reach> regions = List.of(Reach.over(0, 0, 3000, 900));
        Outlook asked = new Outlook(rules, sources, regions);

        Set<Object> answers = new HashSet<>();
        for (int i = 0; i < 600; i++) {
            CellKey key = new CellKey(random.nextInt(CELLS_ACROSS), random.nextInt(CELLS_ACROSS));
            Box content = new Box().enclose(key.x() * 64 + random.nextDouble(1500), 0, key.z() * 64, 50, 5, 900);
            Place place = new Square(key, torus, i % 4 == 0 ? content : null);
            Outlook fresh = new Outlook(rules, sources, regions);
            for (Question question : QUESTIONS) {
                Object expected = question.ask(fresh, place);
                assertThat(question.ask(asked, place)).isEqualTo(expected);
                answers.add(expected);
            }
        }
        assertThat(answers).contains(Aim.RELEASED, Aim.ACTIVE, true, false, 3.0);
    }

    @Test
    void tenTimesTheSourcesAndTheirCellsAreAboutTenTimesTheWork() {
        assertThat(looksAtTheCellsOf(3000)).isLessThan(15 * looksAtTheCellsOf(300));
    }

    private static long looksAtTheCellsOf(int count) {
        IntFunction<CellKey> square = i -> new CellKey(i % 17 * 40, i / 17 * 40);
        List<Source> sources = IntStream.range(0, count)
                .mapToObj(square)
                .map(key -> new Source(
                        key.x() * 64,
                        0,
                        key.z() * 64,
                        Radii.NONE,
                        false,
                        Traits.of(Table.of("priority", 1.0)),
                        null,
                        null))
                .toList();
        Outlook outlook = new Outlook(Rulebook.DEFAULT, sources, List.of());
        long looks = 0;
        for (int i = 0; i < count; i++) {
            Square place = new Square(square.apply(i), Torus.NONE, null);
            QUESTIONS.forEach(question -> question.ask(outlook, place));
            looks += place.looks;
        }
        return looks;
    }
}
