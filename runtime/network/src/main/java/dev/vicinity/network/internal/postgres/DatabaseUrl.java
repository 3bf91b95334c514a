package dev.vicinity.network.internal.postgres;

import dev.vicinity.record.InputException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;

/** Where a database is. It holds no password, so it may be printed. */
public final class DatabaseUrl {
    /** Each part is narrow, so that no piece of a password with a "/" or a "?" in it passes for a port or a parameter, and is printed. */
    private static final Pattern FORM = Pattern.compile(
            "(?<jdbc>jdbc:)?postgres(?:ql)?://(?:(?<user>[^/?:]*)@)?"
                    + "(?<hosts>(?:[\\w.,-]|\\[[\\p{XDigit}:.]+]|:[0-9]{1,5}(?=[,/?]|$))*+)(?<database>/[^/?@]*)?(?<query>\\?\\w+=.*)?");

    private static final Pattern PASSWORD = Pattern.compile("(?s)//[^/?@]*:[^/?]*@|(?i)password=");
    private static final Pattern PORT = Pattern.compile(":([0-9]+)(?=,|$)");

    private final String jdbc;
    private final @Nullable String user;

    private DatabaseUrl(String jdbc, @Nullable String user) {
        this.jdbc = jdbc;
        this.user = user;
    }

    /** Reads a URL as {@code psql} or the JDBC driver takes it. A refusal never repeats the text, which may hold a password. */
    public static DatabaseUrl parse(String text) {
        if (PASSWORD.matcher(text).find()) {
            throw new InputException(
                    "the URL has a password, which other users of this machine could see: put it in PGPASSWORD or in .pgpass");
        }
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()
                || Pattern.compile("%(?!\\p{XDigit}{2})").matcher(text).find()) {
            throw new InputException("expected the URL of a database, as in postgresql://USER@HOST:PORT/DATABASE");
        }
        if (PORT.matcher(parts.group("hosts"))
                .results()
                .mapToInt(port -> Integer.parseInt(port.group(1)))
                .anyMatch(port -> port < 1 || port > 0xFFFF)) {
            throw new InputException("the port in the URL of a database must be from 1 to 65535");
        }
        String rest = Objects.requireNonNullElse(parts.group("database"), "/")
                + Objects.requireNonNullElse(parts.group("query"), "");
        if (Pattern.compile("[?&]host=(/|%2F)").matcher(rest).find()) {
            throw new InputException("the URL of a database must name a host, since a Unix socket cannot be used");
        }
        // The driver reads a plus sign as a space, and psql does not.
        String jdbc = "jdbc:postgresql://" + parts.group("hosts")
                + (parts.group("jdbc") == null ? rest.replace("+", "%2B") : rest);
        if (Driver.parseURL(jdbc, null) == null) {
            throw new InputException("the driver cannot read the URL of the database");
        }
        String user = parts.group("user");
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
                .filter(password -> !password.isEmpty())
                .ifPresent(password -> properties.setProperty("password", password));
        return properties;
    }

    @Override
    public String toString() {
        return jdbc.substring("jdbc:".length()).replaceFirst("\\?.*", "");
    }
}
