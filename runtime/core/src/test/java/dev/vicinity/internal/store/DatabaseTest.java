package dev.vicinity.internal.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.vicinity.internal.space.CellKey;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Writes that fail in other ways than with an error of SQLite's. */
class DatabaseTest {
    private static final Address CELL = new Address(0, new CellKey(0, 0));

    @TempDir
    private Path folder;

    private static Batch batch(Address address, int content) {
        Batch batch = new Batch();
        batch.replace(address, new byte[] {(byte) content});
        return batch;
    }

    static Stream<Throwable> faults() {
        return Stream.of(new IllegalStateException("odd"), new OutOfMemoryError("odd"), new StackOverflowError("odd"));
    }

    private static void raise(Throwable fault) {
        if (fault instanceof Error error) {
            throw error;
        }
        throw (RuntimeException) fault;
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aTransactionIsRolledBackWhateverEndsIt(Throwable fault) throws Exception {
        Database database = Database.create(folder, null);
        try {
            database.write(batch(CELL, 1));
            assertThatThrownBy(() -> database.inTransaction(() -> {
                        database.apply(batch(CELL, 2));
                        raise(fault);
                    }))
                    .isSameAs(fault);
            assertThat(database.read(CELL)).containsExactly(1);
            database.write(batch(CELL, 3));
            assertThat(database.read(CELL)).containsExactly(3);
        } finally {
            database.discard();
        }
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aBatchIsKeptWhateverItsWriteThrows(Throwable fault) {
        Backend memory = new MemoryBackend();
        AtomicBoolean fails = new AtomicBoolean(true);
        Keeper keeper = new Keeper((Backend) Proxy.newProxyInstance(
                Backend.class.getClassLoader(), new Class<?>[] {Backend.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("write") && fails.getAndSet(false)) {
                        throw fault;
                    }
                    return method.invoke(memory, arguments);
                }));
        Address other = new Address(0, new CellKey(1, 0));
        keeper.write(batch(CELL, 1));
        keeper.write(batch(other, 2));
        keeper.retry();
        assertThat(memory.read(CELL)).containsExactly(1);
        assertThat(memory.read(other)).containsExactly(2);
    }

    @ParameterizedTest
    @CsvSource({
        "file://server/share/a%20b.world, file:////server/share/a%20b.world",
        "file:///C:/games/a%23%3F%25.world, file:///C:/games/a%23%3F%25.world"
    })
    void aWindowsPathReachesSqliteWithNoAuthority(URI path, String uri) {
        assertThat(Sqlite.url(path, "nolock=1")).isEqualTo("jdbc:sqlite:" + uri + "?nolock=1");
    }

    @Test
    void anUntrustedFileIsOpenedWithSqlitesGuards() throws SQLException {
        try (Connection file = Sqlite.openUntrusted(Path.of("src/test/resources/formats/v1.save"));
                Statement sql = file.createStatement()) {
            assertThat(sql.executeQuery("PRAGMA trusted_schema").getBoolean(1)).isFalse();
            assertThat(sql.executeQuery("PRAGMA cell_size_check").getBoolean(1)).isTrue();
            assertThatThrownBy(() -> sql.execute("ATTACH ':memory:' AS other")).hasMessageContaining("too many");
        }
    }
}
