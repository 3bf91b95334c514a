package dev.vicinity.network.internal.cluster;

import dev.vicinity.internal.text.Blob;
import dev.vicinity.network.internal.peer.Visitor;
import dev.vicinity.network.internal.wire.Codec;
import dev.vicinity.record.InputException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Signs and checks the tickets by which one server lets in a player whom another has admitted. */
public record Tickets(Blob secret) {
    private static final String ALGORITHM = "HmacSHA256";

    /** {@code expires} is by the world's clock. */
    public record Ticket(long avatar, long session, double expires, Blob signature) {}

    /** What is signed. The name and the token are not in the ticket, since the client gives them itself. */
    public record Signed(String name, String token, long avatar, long session, double expires) {}

    Blob issue(Visitor player, double expires) {
        return Codec.toBlob(new Ticket(
                player.avatar(),
                player.session(),
                expires,
                sign(new Signed(player.name(), player.token(), player.avatar(), player.session(), expires))));
    }

    Ticket check(Visitor visitor, Blob bytes, double now) {
        Ticket ticket = Codec.fromBlob(bytes, Ticket.class);
        Blob expected =
                sign(new Signed(visitor.name(), visitor.token(), ticket.avatar, ticket.session, ticket.expires));
        if (!MessageDigest.isEqual(expected.bytes(), ticket.signature.bytes())) {
            throw new InputException("its ticket is not one of this world's servers'");
        }
        if (ticket.expires < now) {
            throw new InputException("its ticket has run out");
        }
        return ticket;
    }

    private Blob sign(Signed content) {
        try {
            Mac mac = Mac.getInstance(ALGORITHM);
            mac.init(new SecretKeySpec(secret.bytes(), ALGORITHM));
            return new Blob(mac.doFinal(Codec.toBlob(content).bytes()));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
