/* Division for a 32-bit Arm processor that has no instruction for it. A toolchain's own library has these functions,
 * but a program that is linked by clang and lld alone does not. */
#include <stdint.h>

#if defined(__ARM_EABI__) && !defined(__ARM_FEATURE_IDIV)
/* Arm's run-time ABI wants the quotient in r0 and the remainder in r1, which is how a 64-bit number is returned. */
static uint64_t pair_of(uint32_t quotient, uint32_t remainder) { return (uint64_t)remainder << 32 | quotient; }

uint64_t __aeabi_uidivmod(uint32_t dividend, uint32_t divisor) {
  uint32_t quotient = 0;
  for (int bit = 31; bit >= 0; bit--) {
    if (dividend >> bit < divisor) continue;
    dividend -= divisor << bit;
    quotient |= 1u << bit;
  }
  return pair_of(quotient, dividend);
}

static uint32_t negated_if(int is_negative, uint32_t number) { return is_negative ? 0 - number : number; }

/* As in C, the quotient rounds toward zero, and the remainder has the dividend's sign. */
uint64_t __aeabi_idivmod(int32_t dividend, int32_t divisor) {
  uint32_t dividend_size = negated_if(dividend < 0, (uint32_t)dividend);
  uint32_t divisor_size = negated_if(divisor < 0, (uint32_t)divisor);
  uint64_t sizes = __aeabi_uidivmod(dividend_size, divisor_size);
  uint32_t quotient = negated_if((dividend < 0) != (divisor < 0), (uint32_t)sizes);
  uint32_t remainder = negated_if(dividend < 0, (uint32_t)(sizes >> 32));
  return pair_of(quotient, remainder);
}

uint32_t __aeabi_uidiv(uint32_t dividend, uint32_t divisor) { return (uint32_t)__aeabi_uidivmod(dividend, divisor); }

int32_t __aeabi_idiv(int32_t dividend, int32_t divisor) { return (int32_t)__aeabi_idivmod(dividend, divisor); }
#endif
