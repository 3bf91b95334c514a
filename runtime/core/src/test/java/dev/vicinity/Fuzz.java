package dev.vicinity;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import com.jme3.asset.AssetManager;
import dev.vicinity.internal.store.StoreException;
import dev.vicinity.record.InputException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** Spoils input by the seed, and checks that it is read, or refused in words, and soon. */
public final class Fuzz {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 80);
    private static final int FIRST = Integer.getInteger("fuzz.first", 0);
    private static final Duration UNTIL_HUNG = Duration.ofSeconds(30);
    public static final String JAVAS_INSIDES = "(?s).*(Exception|java\\.|out of bounds|not enough memory).*";
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|[-+.\\w]+|\\[[^\\[\\]]*]|\\{[^{}]*}|\\S");
    private static final List<String> ODD_VALUES = List.of(
            ("null true 0 -0 -1 0.5 1e-320 1e9 1e15 1e308 -1e308 1e999 2147483648 35184372088832 [] {} [[]] [null] \"\" "
                            + "\"\\u0000\" \"\\ud800\" \"@merged\" \"@spatial\" \"$pairs\" \"ref\" {\"ref\":0} {\"$pairs\":[[{},1]]} , "
                            + "[".repeat(5000))
                    .split(" ", -1));

    private Fuzz() {}

    public static byte[] spoil(byte[] bytes, Random random) {
        byte[] spoilt = Arrays.copyOf(bytes, random.nextInt(8) == 0 ? 1 + random.nextInt(bytes.length) : bytes.length);
        int at = random.nextInt(spoilt.length);
        if (random.nextInt(4) == 0) {
            // A long varint, or a NaN.
            Arrays.fill(spoilt, at, Math.min(spoilt.length, at + 2 + random.nextInt(7)), (byte) 0xFF);
        } else {
            spoilt[at] = (byte) random.nextInt(random.nextBoolean() ? 10 : 256);
        }
        return spoilt;
    }

    static byte[] spoilJson(byte[] bytes, Random random) {
        if (random.nextInt(6) == 0) {
            return spoil(bytes, random);
        }
        String text = new String(bytes, UTF_8);
        Matcher token = TOKEN.matcher(text);
        List<String> tokens = token.results().map(MatchResult::group).toList();
        int from = random.nextInt(text.length());
        do {
            from = token.find(from) ? token.end() : 0;
        } while (from == 0 || token.group().matches("[:,\\]}\"]"));
        List<String> choices = random.nextInt(4) == 0 ? tokens : ODD_VALUES;
        return (text.substring(0, token.start())
                        + choices.get(random.nextInt(choices.size()))
                        + text.substring(token.end()))
                .getBytes(UTF_8);
    }

    static void play(ThrowingConsumer<Random> spoil, ThrowingConsumer<Rig> read) throws Throwable {
        play(() -> Rig.ASSETS, spoil, read);
    }

    /** Checks that some rounds were refused, and that some were not. */
    static void play(Supplier<AssetManager> assets, ThrowingConsumer<Random> spoil, ThrowingConsumer<Rig> read)
            throws Throwable {
        int refused = 0;
        for (int seed = FIRST; seed < FIRST + ROUNDS; seed++) {
            spoil.accept(new Random(new SplittableRandom(seed).nextLong()));
            List<String> words = new ArrayList<>();
            Throwable thrown = assertTimeoutPreemptively(
                    UNTIL_HUNG,
                    () -> {
                        try (Rig rig = new Rig(assets.get())) {
                            read.accept(rig);
                            words.addAll(rig.messages());
                            return null;
                        } catch (Throwable any) {
                            words.add(String.valueOf(any.getMessage()));
                            return any;
                        }
                    },
                    "seed " + seed);
            refused += thrown == null ? 0 : 1;
            boolean inWords = thrown == null || thrown instanceof InputException || thrown instanceof StoreException;
            if (!inWords || words.toString().matches(JAVAS_INSIDES)) {
                throw new AssertionError("seed " + seed + ": " + words, thrown);
            }
        }
        assertThat(refused).as("rounds refused").isPositive().isLessThan(ROUNDS);
    }
}
