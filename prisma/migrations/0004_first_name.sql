ALTER TABLE "Team" ADD "firstNameKey" TEXT;
