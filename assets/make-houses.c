/* Writes the sample table: 2,000 synthetic house sales. No row describes a real house.
 *
 * Price grows with size and falls with distance and age, with an interaction that a straight line
 * misses and noise in proportion to the price, so the figures have something to show. */
#include <stdio.h>

#include "base/calendar.h"
#include "base/random.h"

enum { SALES = 2000 };

typedef struct {
    const char *name;
    double distance_km, premium;
} District;

static const District districts[] = {
    {"Old Town", 1.5, 1.12}, {"Harbour", 3, 1.06},    {"Parkside", 5, 1.1},
    {"Millbrook", 8, 0.9},   {"Eastfield", 12, 0.94}, {"Hillcrest", 16, 1.04},
};

static double lognormal(Twister *twister, double median, double spread)
{
    return median * exp(spread * twister_normal(twister));
}

static void write_sale(Twister *twister, int id)
{
    size_t choices = G_N_ELEMENTS(districts);
    const District *district = &districts[(size_t)(twister_uniform(twister) * (double)choices)];
    double distance = lognormal(twister, district->distance_km, 0.25);
    double area = rint(lognormal(twister, 82 + 2.2 * distance, 0.3));
    double rooms = fmax(1, rint(area / 27 + 0.6 * twister_normal(twister)));
    double age = rint(fmin(lognormal(twister, 60 - 2.4 * district->distance_km, 0.55), 160));
    double garden = rint(fmax(0, 22 * distance + 90 * twister_normal(twister)));
    double day = floor(1096.0 * (id - 1) / SALES);

    double wear =
        1 - 0.22 * exp(-pow((age - 50) / 28, 2)); /* The new and the very old sell best. */
    double fair = 4.6 * pow(area, 0.92) * (0.72 + 0.75 * exp(-distance / 4)) * district->premium *
                      wear * (1 + 0.0001 * day) +
                  0.12 * garden;
    double price = lognormal(twister, fair, 0.09);

    Date sold = calendar_date(calendar_days((Date){2022, 1, 1}) + day);
    printf("%d,%04d-%02d-%02d,%s,%.0f,%.0f,%.0f,%.1f,", id, sold.year, sold.month, sold.day,
           district->name, area, rooms, age, distance);
    if (twister_uniform(twister) > 0.02) /* Some listings leave the garden out. */
        printf("%.0f", garden);
    printf(",%.1f\n", price);
}

int main(void)
{
    Twister twister;
    twister_seed(&twister, 1);
    puts("id,sold,district,area_m2,rooms,age_years,distance_km,garden_m2,price");
    for (int id = 1; id <= SALES; id++)
        write_sale(&twister, id);
    return ferror(stdout) != 0;
}
