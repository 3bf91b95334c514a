package dev.vicinity.internal.entity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.vicinity.internal.codec.NumberedName;
import dev.vicinity.record.EntityRecord;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class NamesTest {
    private final Random random = new Random(5);

    private String word(String... letters) {
        return random.ints(random.nextInt(6), 0, letters.length)
                .mapToObj(i -> letters[i])
                .collect(Collectors.joining());
    }

    @Test
    void aGlobMatchesWhatItsRegularExpressionDoes() {
        for (int i = 0; i < 20_000; i++) {
            String glob = word("a", ".", "🪨", "*", "?");
            String name = word("a", ".", "🪨", "*");
            assertThat(new Glob(glob).matches(name))
                    .as("%s against %s", glob, name)
                    .isEqualTo(name.matches(
                            glob.replace(".", "\\.").replace("?", ".").replace("*", ".*")));
        }
    }

    @Test
    void aGlobPassesOverNoStemOfANameThatItMatches() {
        int passedOver = 0;
        for (int i = 0; i < 20_000; i++) {
            Glob glob = new Glob(word("a", "b", "1", "0", "*", "?"));
            String name = word("a", "b", "1", "0");
            if (!glob.mayMatchStem(NumberedName.of(name).stem())) {
                assertThat(glob.matches(name)).as(name).isFalse();
                passedOver++;
            }
        }
        assertThat(passedOver).isGreaterThan(10_000);
    }

    @Test
    void findGivesTheLowestIdOfAName() {
        Names names = new Names();
        TreeMap<Long, LiveEntity> standing = new TreeMap<>();
        for (int i = 0; i < 5000; i++) {
            long id = random.nextInt(40);
            if (standing.containsKey(id)) {
                names.remove(standing.remove(id));
            } else {
                standing.put(id, LiveEntity.build(EntityRecord.named("rock"), () -> id));
                names.add(standing.get(id));
            }
            assertThat(names.find("rock"))
                    .isSameAs(standing.isEmpty() ? null : standing.firstEntry().getValue());
        }
    }
}
