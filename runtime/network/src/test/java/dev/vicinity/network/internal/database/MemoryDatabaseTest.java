package dev.vicinity.network.internal.database;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;

class MemoryDatabaseTest extends DatabaseContract {
    private double now;

    @BeforeEach
    void open() {
        begin(new MemoryDatabase(() -> now));
    }

    @Override
    protected void expire(long run) {
        List<Database.Member> living = database.members().stream()
                .filter(member -> !member.isExpired() && member.run() != run)
                .toList();
        now += Database.LEASE_SECONDS + 1;
        living.forEach(member -> database.renew(member.run(), member.status()));
    }
}
