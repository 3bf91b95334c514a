package dev.vicinity.network.internal.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.record.InputException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatabaseUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            postgresql://ann@db.example:6432/game jdbc:postgresql://db.example:6432/game
            postgres://ann@[::1]/a+b?sslmode=require jdbc:postgresql://[::1]/a%2Bb?sslmode=require
            postgresql://one:1,two:2/game jdbc:postgresql://one:1,two:2/game
            postgresql:///game jdbc:postgresql:///game
            postgresql://localhost jdbc:postgresql://localhost/
            jdbc:postgresql://my_db/a+b?user=ann@home jdbc:postgresql://my_db/a+b?user=ann@home
            """)
    void readsAUrlAsPsqlOrTheDriverDoes(String text, String jdbc) {
        assertThat(DatabaseUrl.parse(text).jdbc()).isEqualTo(jdbc);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgresql://ann:hunter2@host/game",
                "postgresql://ann:hunter2@x@host/game",
                "postgresql://ann:hunter2/x@host/game",
                "postgresql://ann:hunter2?x=y@host/game",
                "postgresql://ann:hunter2",
                "jdbc:postgresql://host/game?user=ann&PASSWORD=hunter2",
                "host=localhost password=hunter2",
                "mysql://ann:hunter2@host/game",
                "",
                "postgresql://host:0/game",
                "postgresql://host:65536/game",
                "postgresql://host/game/more",
                "postgresql://ann%@host/game",
                "postgresql:///game?host=/tmp"
            })
    void refusesAPasswordOrAnythingElseWithoutRepeatingIt(String text) {
        assertThatThrownBy(() -> DatabaseUrl.parse(text))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("URL")
                .hasMessageNotContaining("hunter2");
    }
}
