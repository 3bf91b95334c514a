package dev.vicinity.lua.library;

import dev.vicinity.lua.value.Numbers;
import java.util.SplittableRandom;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.Varargs;

/** The {@code math} table. */
final class MathFunctions {
    private static final double RADIANS_PER_DEGREE = Math.PI / 180;

    private SplittableRandom random = new SplittableRandom(0);

    private MathFunctions() {}

    static void addTo(Functions math) {
        unary(math, "abs", Math::abs);
        unary(math, "ceil", Math::ceil);
        unary(math, "floor", Math::floor);
        unary(math, "sqrt", Math::sqrt);
        unary(math, "exp", Math::exp);
        unary(math, "log10", Math::log10);
        unary(math, "sin", Math::sin);
        unary(math, "cos", Math::cos);
        unary(math, "tan", Math::tan);
        unary(math, "asin", Math::asin);
        unary(math, "acos", Math::acos);
        unary(math, "atan", Math::atan);
        unary(math, "sinh", Math::sinh);
        unary(math, "cosh", Math::cosh);
        unary(math, "tanh", Math::tanh);
        unary(math, "deg", x -> x / RADIANS_PER_DEGREE);
        unary(math, "rad", x -> x * RADIANS_PER_DEGREE);
        binary(math, "atan2", Math::atan2);
        binary(math, "fmod", (x, y) -> x % y);
        binary(math, "pow", Numbers::power);
        binary(math, "ldexp", (x, exponent) -> Math.scalb(x, (int) exponent));
        fold(math, "min", (least, x) -> x < least ? x : least);
        fold(math, "max", (most, x) -> x > most ? x : most);
        math.add("log", MathFunctions::log);
        math.add("modf", arguments -> modf(arguments.number(1)));
        math.add("frexp", arguments -> frexp(arguments.number(1)));
        MathFunctions generator = new MathFunctions();
        math.add("random", generator::random, generator::random);
        math.add("randomseed", generator::seed);
        math.table().rawset("pi", Math.PI);
        math.table().rawset("huge", Double.POSITIVE_INFINITY);
    }

    private static void unary(Functions math, String name, DoubleUnaryOperator operator) {
        math.add(
                name,
                arguments -> Numbers.of(operator.applyAsDouble(arguments.number(1))),
                (numbers, first, count) ->
                        count < 1 ? null : Numbers.of(operator.applyAsDouble(Numbers.toDouble(numbers[first]))));
    }

    private static void binary(Functions math, String name, DoubleBinaryOperator operator) {
        math.add(
                name,
                arguments -> Numbers.of(operator.applyAsDouble(arguments.number(1), arguments.number(2))),
                (numbers, first, count) -> count < 2
                        ? null
                        : Numbers.of(operator.applyAsDouble(
                                Numbers.toDouble(numbers[first]), Numbers.toDouble(numbers[first + 1]))));
    }

    private static void fold(Functions math, String name, DoubleBinaryOperator operator) {
        math.add(
                name,
                arguments -> {
                    double result = arguments.number(1);
                    for (int i = 2; i <= arguments.count(); i++) {
                        result = operator.applyAsDouble(result, arguments.number(i));
                    }
                    return Numbers.of(result);
                },
                (numbers, first, count) -> count != 2
                        ? null
                        : Numbers.of(operator.applyAsDouble(
                                Numbers.toDouble(numbers[first]), Numbers.toDouble(numbers[first + 1]))));
    }

    private static LuaValue log(Arguments arguments) {
        double x = arguments.number(1);
        if (!arguments.has(2)) {
            return LuaValue.valueOf(Math.log(x));
        }
        double base = arguments.number(2);
        return Numbers.of(base == 10 ? Math.log10(x) : Math.log(x) / Math.log(base));
    }

    private static Varargs modf(double x) {
        double whole = x < 0 ? Math.ceil(x) : Math.floor(x);
        return pair(whole, Math.copySign(Double.isInfinite(x) ? 0 : x - whole, x));
    }

    private static Varargs frexp(double x) {
        if (x == 0 || !Double.isFinite(x)) {
            return pair(x, 0);
        }
        boolean subnormal = Math.abs(x) < Double.MIN_NORMAL;
        int exponent = 1 + (subnormal ? Math.getExponent(x * 0x1p54) - 54 : Math.getExponent(x));
        return pair(Math.scalb(x, -exponent), exponent);
    }

    private static Varargs pair(double first, double second) {
        return LuaValue.varargsOf(Numbers.of(first), Numbers.of(second));
    }

    private LuaValue random(Arguments arguments) {
        int count = arguments.count();
        if (count > 2) {
            throw arguments.error("wrong number of arguments");
        }
        if (count == 0) {
            return LuaValue.valueOf(random.nextDouble());
        }
        double low = count == 2 ? arguments.number(1) : 1;
        double high = arguments.number(count);
        arguments.check(low <= high, count, "interval is empty");
        return between(low, high);
    }

    private @Nullable LuaValue random(LuaValue[] numbers, int first, int count) {
        if (count == 0) {
            return LuaValue.valueOf(random.nextDouble());
        }
        double low = count == 2 ? Numbers.toDouble(numbers[first]) : 1;
        double high = Numbers.toDouble(numbers[first + count - 1]);
        return count <= 2 && low <= high ? between(low, high) : null;
    }

    private LuaValue between(double low, double high) {
        return LuaValue.valueOf(Math.floor(random.nextDouble() * (high - low + 1)) + low);
    }

    private Varargs seed(Arguments arguments) {
        // Adding 0 gives both zeros the same bits.
        random = new SplittableRandom(Double.doubleToLongBits(arguments.number(1) + 0.0));
        return LuaValue.NONE;
    }
}
