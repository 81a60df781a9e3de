/**
 * The engine's rational tanh; see engine/num.
 * @param {number} x
 */
export function tanh(x) {
  if (x > 7.03515625) return 1;
  if (x < -7.03515625) return -1;
  const xx = x * x;
  return (
    (x * (((3.993689445e-6 * xx + 2.292662883e-3) * xx + 1.232169139e-1) * xx + 1)) /
    (((1.439354505e-4 * xx + 2.114982285e-2) * xx + 4.565435343e-1) * xx + 1)
  );
}
