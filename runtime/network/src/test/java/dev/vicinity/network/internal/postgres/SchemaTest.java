package dev.vicinity.network.internal.postgres;

import static dev.vicinity.network.internal.database.Rows.IDLE;
import static dev.vicinity.network.internal.database.Rows.WEST;
import static dev.vicinity.network.internal.database.Rows.entry;
import static dev.vicinity.network.internal.database.Rows.roots;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.network.WithPostgres;
import dev.vicinity.network.internal.database.DatabaseException;
import dev.vicinity.network.internal.database.Rows;
import dev.vicinity.record.InputException;
import dev.vicinity.testpostgres.TemporaryPostgres;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
@ExtendWith(WithPostgres.class)
class SchemaTest {
    private static final int SERVERS = 6;

    @Test
    void serversThatStartAtOnceMakeOneSchemaAndOneWorldAndGetIdsOfTheirOwn(TemporaryPostgres postgres)
            throws Exception {
        try (Connections connections = new Connections(postgres.newDatabase())) {
            List<Callable<Long>> starts = new ArrayList<>();
            for (int i = 0; i < SERVERS; i++) {
                Postgres database = connections.open();
                starts.add(() -> {
                    long ids = database.takeIds();
                    database.found(new Rows().tree(WEST, entry("wolf", ids)).world("hash", ids + 1), false);
                    return ids;
                });
            }
            List<Long> blocks = connections.race(starts);

            Postgres later = connections.open();
            assertThat(blocks).doesNotHaveDuplicates().doesNotContain(later.takeIds());
            assertThat(roots(later.snapshot().content())).hasSize(1).isSubsetOf(blocks);
        }
    }

    @Test
    void aNewerSchemaIsRefusedWithBothVersions(TemporaryPostgres postgres) {
        try (Connections connections = new Connections(postgres.newDatabase())) {
            Postgres database = connections.open();
            database.takeIds();
            connections.execute("UPDATE vicinity.version SET version = 7");

            List<Runnable> firstUses = List.of(
                    database::takeIds,
                    database::world,
                    database::snapshot,
                    () -> database.found(new Rows().world("", 1), true));
            assertThat(firstUses)
                    .allSatisfy(use -> assertThatThrownBy(use::run)
                            .isInstanceOf(InputException.class)
                            .hasMessageEndingWith(
                                    "has version 7 of the schema, and this release has version " + Schema.VERSION));
        }
    }

    @Test
    void aRunOfADatabaseThatWasDroppedIsNoneOfTheNext(TemporaryPostgres postgres) {
        try (Connections connections = new Connections(postgres.newDatabase())) {
            Postgres database = connections.open();
            database.takeIds();
            long old = database.register("a", "a:1", List.of(), IDLE);
            connections.execute("DROP SCHEMA vicinity CASCADE");
            database.takeIds();
            database.register("a", "a:1", List.of(), IDLE);
            assertThat(database.renew(old, IDLE)).isFalse();
        }
    }

    @Test
    void aRoleThatMayNotMakeASchemaUsesOneThatWasMadeForIt(TemporaryPostgres postgres) {
        try (Connections connections = new Connections(postgres.newDatabase())) {
            Postgres database = connections.open();
            String name = connections.url.substring(connections.url.lastIndexOf('/') + 1);
            postgres.administer("REVOKE CREATE ON DATABASE " + name + " FROM vicinity");
            assertThatThrownBy(database::takeIds).hasMessageContaining("permission denied for database");

            postgres.administer("GRANT CREATE ON DATABASE " + name + " TO vicinity");
            connections.execute("CREATE SCHEMA vicinity");
            postgres.administer("REVOKE CREATE ON DATABASE " + name + " FROM vicinity");
            assertThat(database.takeIds()).isPositive();
        }
    }

    @Test
    void anEncodingThatCannotHoldEveryNameIsRefused(TemporaryPostgres postgres) {
        postgres.administer("CREATE DATABASE latin OWNER vicinity ENCODING 'LATIN1' TEMPLATE template0");
        try (Connections connections =
                new Connections("postgresql://vicinity@127.0.0.1:" + postgres.port() + "/latin")) {
            assertThatThrownBy(connections.open()::takeIds).hasMessageContainingAll("LATIN1", "UTF8");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgresql://vicinity@127.0.0.1:PORT/template1",
                "postgres://%76icinity@localhost:PORT/template1?sslmode=disable",
                "postgresql://127.0.0.1:PORT/template1?user=vicinity",
                "jdbc:postgresql://127.0.0.1:PORT/template1?user=vicinity&ApplicationName=game"
            })
    void theUsualFormsOfAUrlConnect(String form, TemporaryPostgres postgres) {
        try (Connections connections = new Connections(form.replace("PORT", "" + postgres.port()))) {
            assertThat(connections.open().world()).isNull();
        }
    }

    @Test
    void aDatabaseThatCannotBeUsedIsNamedWithTheCause(TemporaryPostgres postgres) throws IOException {
        assertRefused("127.0.0.1:" + postgres.port() + "/nowhere", "database \"nowhere\" does not exist");
        int port;
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = silent.getLocalPort();
            assertRefused("127.0.0.1:" + port + "/game", "it does not answer");
        }
        assertRefused("127.0.0.1:" + port + "/game", "Connection refused");
    }

    private static void assertRefused(String place, String cause) {
        try (Postgres database =
                new Postgres(DatabaseUrl.parse("postgresql://vicinity@" + place + "?sslmode=disable"), 1)) {
            assertThatThrownBy(database::world)
                    .isInstanceOf(DatabaseException.class)
                    .hasMessageContainingAll("the database at postgresql://" + place + ": ", cause);
        }
    }
}
