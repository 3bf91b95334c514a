package dev.vicinity.lua.library;

/** What {@code %a}, {@code %d} and the like stand for in a pattern, in the C locale. */
final class CharacterClasses {
    private CharacterClasses() {}

    /** A capital letter names the complement, and a character that names no class stands for itself. */
    static boolean contains(int name, int c) {
        return switch (name) {
            case 'a' -> contains('l', c) || contains('u', c);
            case 'c' -> c < ' ' || c == 0x7F;
            case 'd' -> c >= '0' && c <= '9';
            case 'g' -> c > ' ' && c < 0x7F;
            case 'l' -> c >= 'a' && c <= 'z';
            case 'p' -> contains('g', c) && !contains('w', c);
            case 's' -> c == ' ' || (c >= '\t' && c <= '\r');
            case 'u' -> c >= 'A' && c <= 'Z';
            case 'w' -> contains('a', c) || contains('d', c);
            case 'x' -> c < 0x80 && Character.digit(c, 16) >= 0;
            case 'z' -> c == 0;
            case 'A', 'C', 'D', 'G', 'L', 'P', 'S', 'U', 'W', 'X', 'Z' -> !contains(Character.toLowerCase(name), c);
            default -> name == c;
        };
    }
}
