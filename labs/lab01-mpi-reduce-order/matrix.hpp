// 2 x 2 matrices, whose product is associative but not commutative.
#pragma once

// The rows are (a b) and (c d). Unsigned arithmetic wraps round, so every product is exact.
struct Matrix {
  unsigned a, b, c, d;
};

inline Matrix operator*(const Matrix& left, const Matrix& right) {
  return {left.a * right.a + left.b * right.c, left.a * right.b + left.b * right.d,
          left.c * right.a + left.d * right.c, left.c * right.b + left.d * right.d};
}
