package dev.vicinity.network.internal.postgres;

import dev.vicinity.record.InputException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** Where a database is. It holds no password, so it may be printed. */
public final class DatabaseUrl {
    private static final String FORM = "postgresql://USER@HOST:PORT/DATABASE";

    private final String jdbc;
    private final @Nullable String user;

    private DatabaseUrl(String jdbc, @Nullable String user) {
        this.jdbc = jdbc;
        this.user = user;
    }

    /** Reads a URL as {@code psql} or the JDBC driver takes it. A refusal never repeats the text, which may hold a password. */
    public static DatabaseUrl parse(String text) {
        Matcher parts = Pattern.compile("(?:jdbc:)?postgres(?:ql)?://(?:([^/?]*)@)?([^/?@]*)(/[^?@]*)?(\\?.*)?")
                .matcher(text);
        if (!parts.matches()) {
            throw new InputException("expected the URL of a database, as in " + FORM);
        }
        String user = parts.group(1);
        String query = Objects.requireNonNullElse(parts.group(4), "");
        if ((user != null && user.contains(":"))
                || query.toLowerCase(Locale.ROOT).contains("password=")) {
            throw new InputException(
                    "the URL has a password, which other users of this machine could see: put it in PGPASSWORD or in .pgpass");
        }
        String jdbc = "jdbc:postgresql://" + parts.group(2) + Objects.requireNonNullElse(parts.group(3), "/") + query;
        if (Driver.parseURL(jdbc, null) == null) {
            throw new InputException("expected the URL of a database, as in " + FORM);
        }
        return new DatabaseUrl(
                jdbc, user == null ? null : URLDecoder.decode(user.replace("+", "%2B"), StandardCharsets.UTF_8));
    }

    String jdbc() {
        return jdbc;
    }

    /** The driver itself looks in {@code .pgpass}. */
    Properties credentials() {
        Properties properties = new Properties();
        Optional.ofNullable(user == null ? System.getenv("PGUSER") : user)
                .ifPresent(name -> properties.setProperty("user", name));
        Optional.ofNullable(System.getenv("PGPASSWORD"))
                .ifPresent(password -> properties.setProperty("password", password));
        return properties;
    }

    @Override
    public String toString() {
        return jdbc.substring("jdbc:".length()).replaceFirst("\\?.*", "");
    }
}
